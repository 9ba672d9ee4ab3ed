import { z } from 'zod';
import { OPERATOR, type User } from '../../../contracts/people/access.ts';
import { AccountChange, AccountName, Me } from '../../../contracts/people/accounts.ts';
import {
  addAccounts,
  changeAccount,
  dealAndStart,
  listAccounts,
  listActivity,
  removeAccount,
} from '../../../contracts/subjects/index.ts';
import { replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import type { Accounts } from './accounts.ts';
import type { Activity } from './activity.ts';

/** What the guards of HTTP and of the bus share. */
export interface People {
  accounts: Accounts;
  activity: Activity;
}

const ofAccount = { params: z.object({ account: AccountName }) };

export function serveAccounts(app: App, lab: Lab, { accounts, activity }: People): void {
  const { bus } = lab;
  const list = () => ({ accounts: accounts.list() });
  const acts = async (user?: string) => ({ acts: await activity.list(user) });
  async function remove(name: string, caller: User) {
    await accounts.remove(name, caller);
    await activity.forget(name);
    return {};
  }

  bus.serve(listAccounts, {}, list);
  bus.serve(addAccounts, {}, (request) => accounts.add(request));
  bus.serve(changeAccount, {}, ({ account, ...change }, { caller }) => accounts.change(account, change, caller));
  bus.serve(removeAccount, {}, ({ account }, { caller }) => remove(account, caller));
  bus.serve(listActivity, {}, ({ user }) => acts(user));
  bus.serve(dealAndStart, {}, async ({ rig, ...request }, { caller }) =>
    lab.as(caller).play(await lab.chooseRig(rig), request),
  );

  const access = 'teacher';
  app.get('/api/me', replying('Whom the request counts as.', Me, { access: 'viewer' }), ({ caller, headers }) => ({
    ...caller,
    canSignOut: caller !== OPERATOR || !!headers.cookie?.includes('tablehand-'),
  }));
  app.get('/api/accounts', replying(listAccounts.summary, listAccounts.reply, { access }), list);
  app.post(
    '/api/accounts',
    replying(addAccounts.summary, addAccounts.reply, { access, body: addAccounts.request }),
    ({ body }) => accounts.add(body),
  );
  app.post(
    '/api/accounts/:account',
    replying(changeAccount.summary, changeAccount.reply, { access, ...ofAccount, body: AccountChange }),
    ({ params, body, caller }) => accounts.change(params.account, body, caller),
  );
  app.post(
    '/api/accounts/:account/remove',
    replying(removeAccount.summary, removeAccount.reply, { access, ...ofAccount }),
    ({ params, caller }) => remove(params.account, caller),
  );
  app.get(
    '/api/activity',
    replying(listActivity.summary, listActivity.reply, { access, querystring: listActivity.request }),
    ({ query }) => acts(query.user),
  );
}
