import { useState } from 'preact/hooks';
import type { AccountList, NewAccount } from '../../../../contracts/people/accounts.ts';
import { useLoaded } from '../../../../lib/console/hooks.ts';
import type { PageProps } from '../../../../lib/console/lab/session.ts';
import { AccountsCard } from './accounts.tsx';
import { ActivityCard } from './activity.tsx';
import { AddCard } from './add.tsx';
import { TokensCard } from './tokens.tsx';
import './style.css';

/** A token is shown only once, so a look at another page must not lose it. */
let unhanded: NewAccount[] = [];

export function PeoplePage({ session, path: [user = ''] }: PageProps) {
  const [changes, setChanges] = useState(0);
  const loaded = useLoaded<AccountList>('/api/accounts', `${session.connection} ${changes}`);
  function changed(accounts: NewAccount[]): void {
    const others = unhanded.filter(({ name }) => !accounts.some((account) => account.name === name));
    unhanded = [...others, ...accounts.filter(({ token }) => token)];
    setChanges((count) => count + 1);
  }
  const names = loaded.value?.accounts.map(({ name }) => name) ?? [];
  return (
    <>
      {unhanded.length > 0 && (
        <TokensCard
          accounts={unhanded}
          onDone={() => changed(unhanded.map((account) => ({ ...account, token: undefined })))}
        />
      )}
      <div class="split">
        <AccountsCard loaded={loaded} own={session.user?.name} onChanged={changed} />
        <AddCard onAdded={changed} />
      </div>
      {names.length > 0 && <ActivityCard names={names} user={user} />}
    </>
  );
}
