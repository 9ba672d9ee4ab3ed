// Accounts and their acts, as the console and the command line both show them.
import type { NewAccount } from './accounts.ts';

/** A spreadsheet would run a cell that begins like a formula. */
function cell(text = ''): string {
  const plain = text.replace(/^[=+\-@]/, "'$&");
  return /[",;]/.test(plain) ? `"${plain.replaceAll('"', '""')}"` : plain;
}

/** For a mail merge. */
export const tokensAsCsv = (accounts: NewAccount[]): string =>
  [
    'Name,Email,Account,Role,Token',
    ...accounts.map(({ fullName, email, name, role, token }) => [fullName, email, name, role, token].map(cell).join()),
  ].join('\n');

/** Such as "pause", or "jobs cancel": the words of a route or a subject that say what was asked. */
export const deedOf = (action: string): string =>
  action
    .replace(/^(POST |tablehand\.rpc\.((planner|gateway|rig)\.)?)/, '')
    .replace(/\/api\/(rigs\/:rig\/(jobs$)?)?/, (_all, _rig, jobs) => (jobs ? 'play' : ''))
    .replace(/[:{]\w+}?/g, '')
    .replace(/[./ ]+/g, ' ')
    .trim();
