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
