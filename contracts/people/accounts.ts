import { z } from 'zod';
import { Name, Time } from '../messages/names.ts';
import { Role, User } from './access.ts';

export const MOST_ACCOUNTS = 300;
export const LONGEST_LIST = 100_000;
export const LONGEST_FULL_NAME = 100;

/** Short enough to be part of a rig's name. */
export const AccountName = z.string().regex(/^[a-z0-9][a-z0-9_-]{0,39}$/, 'use 1 to 40 small letters, digits, - or _');

const Person = z.object({
  name: AccountName.describe('For signing in to the bus, and as the owner of jobs.'),
  role: Role,
  fullName: z.string().max(LONGEST_FULL_NAME),
  email: z.string().max(254).optional(),
});

export const Account = Person.extend({ hasToken: z.boolean().describe('False once it was withdrawn.') });
export type Account = z.infer<typeof Account>;

export const NewAccount = Account.extend({ token: z.string().optional().describe('Shown only this once.') });
export type NewAccount = z.infer<typeof NewAccount>;

export const AccountList = z.object({ accounts: z.array(Account) });
export type AccountList = z.infer<typeof AccountList>;

export const ListRequest = z.object({
  list: z
    .string()
    .max(LONGEST_LIST)
    .describe('A name on each line, rows of a spreadsheet, or the addresses of a mail.'),
  role: Role.default('student').describe('Of those for whom the list names none.'),
  dryRun: z.boolean().default(false).describe('Only say which accounts would be made.'),
});
export type ListRequest = z.infer<typeof ListRequest>;

export const ListResult = z.object({
  accounts: z.array(NewAccount),
  existing: z.array(Account).describe('Those in the list who have an account already, which stays as it is.'),
  skipped: z.array(z.string()).describe('Lines that name nobody, such as a title.'),
});
export type ListResult = z.infer<typeof ListResult>;

export const AccountChange = z.object({
  token: z.enum(['withdraw', 'renew']).optional().describe('Either ends the present token, and its connections.'),
  role: Role.optional(),
});
export type AccountChange = z.infer<typeof AccountChange>;

export const Me = User.extend({ canSignOut: z.boolean() });
export type Me = z.infer<typeof Me>;

/** Only hashes of a token are kept: one by which the gateway finds the account, and one that the broker can check. */
export const StoredAccount = Person.extend({
  hashes: z
    .object({ sha256: z.string().regex(/^[0-9a-f]{64}$/), bcrypt: z.string().regex(/^\$2b\$04\$[./A-Za-z0-9]{53}$/) })
    .optional(),
});
export type StoredAccount = z.infer<typeof StoredAccount>;

export const StoredAccounts = z.object({
  version: z.literal(1),
  accounts: z.array(StoredAccount),
  removed: z.array(AccountName).describe('Never given again, since jobs may still name them as their owner.'),
});
export type StoredAccounts = z.infer<typeof StoredAccounts>;

export const Act = z.object({
  time: Time,
  user: Name,
  action: z.string().describe('The route or the subject.'),
  rig: Name.optional(),
  job: Name.optional(),
  account: Name.optional().describe('The one that was acted on.'),
  refusal: z.string().optional().describe('The error code, if it was not done.'),
});
export type Act = z.infer<typeof Act>;

export const ActivityQuery = z.object({ user: Name.optional().describe("Only this account's acts.") });
export const ActList = z.object({ acts: z.array(Act).describe('The latest, newest first.') });
export type ActList = z.infer<typeof ActList>;
