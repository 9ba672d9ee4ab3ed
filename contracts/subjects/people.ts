import { Job } from '../jobs/job.ts';
import { PlayOnRig } from '../lab/operator.ts';
import type { Call } from '../messages/contract.ts';
import {
  AccountChange,
  AccountList,
  AccountName,
  ActivityQuery,
  ActList,
  ListRequest,
  ListResult,
  NewAccount,
} from '../people/accounts.ts';
import { Nothing } from './parts.ts';

export const listAccounts = {
  subject: 'tablehand.rpc.accounts.list',
  access: 'teacher',
  summary: 'Every account, without its token.',
  request: Nothing,
  reply: AccountList,
  deadlineMs: 5000,
  repeatable: true,
} as const satisfies Call;

export const addAccounts = {
  subject: 'tablehand.rpc.accounts.add',
  access: 'teacher',
  summary: 'Makes an account and a token for each person in a list who has none.',
  request: ListRequest,
  reply: ListResult,
  deadlineMs: 60_000,
} as const satisfies Call;

export const changeAccount = {
  subject: 'tablehand.rpc.accounts.change',
  access: 'teacher',
  summary: "Withdraws or renews an account's token, or changes its role. Its open connections end.",
  request: AccountChange.extend({ account: AccountName }),
  reply: NewAccount,
  deadlineMs: 60_000,
} as const satisfies Call;

export const removeAccount = {
  subject: 'tablehand.rpc.accounts.remove',
  access: 'teacher',
  summary: 'Deletes an account and the record of its acts. Its jobs are cancelled, and stay in the history.',
  request: Nothing.extend({ account: AccountName }),
  reply: Nothing,
  deadlineMs: 60_000,
} as const satisfies Call;

export const listActivity = {
  subject: 'tablehand.rpc.accounts.activity',
  access: 'teacher',
  summary: 'Who did what, and what they were refused.',
  request: ActivityQuery,
  reply: ActList,
  deadlineMs: 10_000,
  repeatable: true,
} as const satisfies Call;

export const dealAndStart = {
  subject: 'tablehand.rpc.gateway.play',
  access: 'student',
  summary: 'Starts a job. A simulated rig sets the table first.',
  request: PlayOnRig,
  reply: Job,
  deadlineMs: 120_000,
} as const satisfies Call;
