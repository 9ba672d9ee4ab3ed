import { Argument, type Command, Option } from 'commander';
import { type Role, ROLES } from '../../../contracts/people/access.ts';
import { AccountName } from '../../../contracts/people/accounts.ts';
import type { LabOptions } from '../../../lib/terminal/connect.ts';
import { addLabCommand, checkedBy } from '../../../lib/terminal/options.ts';
import type { AddOptions } from '../people/accounts.ts';

const load = () => import('../people/accounts.ts');

export function addAccountCommands(program: Command): void {
  const accounts = program.command('accounts').description("make a class's accounts, and see who did what");
  const command = addLabCommand.bind(undefined, accounts);
  const ofOne = (name: string, description: string) =>
    command(name, description).argument('<account>', 'such as ada-lovelace', checkedBy(AccountName));

  command('add', 'make an account for each person in a list, and print their tokens')
    .argument('[file]', "names, a spreadsheet's rows, or the addresses of a mail; without a file, paste them", '-')
    .addOption(new Option('--role <role>', 'of those for whom the list names none').choices(ROLES).default('student'))
    .option('--dry-run', 'only show which accounts would be made')
    .addOption(new Option('--csv', 'print them for a spreadsheet').conflicts('json'))
    .action(async (file: string, options: AddOptions) => (await load()).add(file, options));
  command('list', 'show every account').action(async (options: LabOptions) => (await load()).list(options));
  for (const [token, description] of [
    ['withdraw', "end an account's token, and its connections"],
    ['renew', 'print a new token, in place of the old one'],
  ] as const) {
    ofOne(token, description).action(async (account: string, options: LabOptions) =>
      (await load()).change({ account, token }, options),
    );
  }
  ofOne('role', "change an account's role")
    .addArgument(new Argument('<role>').choices(ROLES))
    .action(async (account: string, role: Role, options: LabOptions) =>
      (await load()).change({ account, role }, options),
    );
  ofOne('remove', 'delete an account and the record of its acts; its jobs stay').action(
    async (account: string, options: LabOptions) => (await load()).remove(account, options),
  );
  command('activity', 'show who did what, oldest first')
    .argument('[account]', "only this one's acts", checkedBy(AccountName))
    .action(async (user: string | undefined, options: LabOptions) => (await load()).activity(user, options));
}
