import { createReadStream } from 'node:fs';
import type { z } from 'zod';
import type { Address, Call } from '../../../contracts/messages/contract.ts';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import type { Role } from '../../../contracts/people/access.ts';
import { LONGEST_LIST, type NewAccount } from '../../../contracts/people/accounts.ts';
import { deedOf, tokensAsCsv } from '../../../contracts/people/handout.ts';
import {
  addAccounts,
  changeAccount,
  listAccounts,
  listActivity,
  removeAccount,
} from '../../../contracts/subjects/index.ts';
import { decodeText } from '../../../lib/system/text.ts';
import { type LabOptions, withLab } from '../../../lib/terminal/connect.ts';
import { print, printable, printJson, tell } from '../../../lib/terminal/terminal.ts';

export type AddOptions = LabOptions & { role: Role; dryRun?: boolean; csv?: boolean };

function ask<C extends Call>(
  options: LabOptions,
  contract: C,
  request: z.input<C['request']> | (() => Promise<z.input<C['request']>>),
  textOf: (reply: z.output<C['reply']>) => string,
): Promise<void> {
  return withLab(options, async (lab) => {
    await lab.require('gateway');
    const given = request instanceof Function ? await request() : request;
    const reply = await lab.bus.call(contract, {} as Address<C>, given);
    if (options.json) printJson(reply as object);
    else print(textOf(reply));
  });
}

function columns(rows: string[][]): string {
  const widthOf = (at: number) => Math.max(...rows.map((row) => row[at]!.length));
  const widths = rows[0]?.map((_, at) => widthOf(at));
  return rows.map((row) => printable(row.map((cell, at) => cell.padEnd(widths![at]!)).join('  ')).trimEnd()).join('\n');
}

const rowOf = ({ name, role, token, fullName, email }: NewAccount, note = '') => [
  name,
  role,
  token ?? note,
  email && email !== fullName ? `${fullName} <${email}>` : fullName,
];
const tableOf = (accounts: NewAccount[]) =>
  columns(accounts.map((account) => rowOf(account, account.hasToken ? '' : 'withdrawn')));

async function readList(file: string): Promise<string> {
  if (file === '-' && process.stdin.isTTY) tell('Paste the list, and then press Enter and Ctrl-D.');
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      bytes = Buffer.concat([bytes, chunk as Buffer]);
      if (bytes.length > 4 * LONGEST_LIST) break;
    }
  } catch (error) {
    throw new Failure('bad-input', `Cannot read ${file} (${messageOf(error)}).`);
  }
  if (bytes.subarray(0, 4).equals(Buffer.from('PK\x03\x04')))
    throw new Failure('bad-input', `${file} is a workbook; save it as CSV, or paste its rows.`);
  const list = decodeText(bytes);
  if (list.length > LONGEST_LIST) throw new Failure('too-large', `A list may have ${LONGEST_LIST} characters.`);
  return list;
}

export function add(file: string, { role, dryRun, csv, ...options }: AddOptions): Promise<void> {
  const request = async () => ({ list: await readList(file), role, dryRun });
  return ask(options, addAccounts, request, ({ accounts, existing, skipped }) => {
    for (const line of skipped) tell(printable(`Left out, as it names nobody: ${line}`));
    for (const { name, fullName } of existing) tell(printable(`${fullName} has the account ${name} already.`));
    if (dryRun) tell('These would be made:');
    else if (accounts.length > 0) tell('Give each person their token. It is shown only this once.');
    return csv ? tokensAsCsv(accounts) : columns(accounts.map((account) => rowOf(account)));
  });
}

export const list = (options: LabOptions): Promise<void> =>
  ask(options, listAccounts, {}, ({ accounts }) => tableOf(accounts) || 'The lab has no accounts.');

export const change = (request: z.input<typeof changeAccount.request>, options: LabOptions): Promise<void> =>
  ask(options, changeAccount, request, (account) => tableOf([account]));

export const remove = (account: string, options: LabOptions): Promise<void> =>
  ask(options, removeAccount, { account }, () => `The account ${account} is removed.`);

export const activity = (user: string | undefined, options: LabOptions): Promise<void> =>
  ask(options, listActivity, { user }, ({ acts }) => {
    const rows = acts
      .toReversed()
      .map(({ time, user, action, rig, job, account, refusal }) => [
        new Date(time).toLocaleString('sv'),
        user,
        deedOf(action),
        [rig, job, account].filter(Boolean).join(' '),
        refusal ? `refused: ${refusal}` : '',
      ]);
    return columns(rows) || 'Nothing has been noted.';
  });
