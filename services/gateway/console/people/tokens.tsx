import { useMemo } from 'preact/hooks';
import type { NewAccount } from '../../../../contracts/people/accounts.ts';
import { tokensAsCsv } from '../../../../contracts/people/handout.ts';
import { useObjectUrl } from '../../../../lib/console/hooks.ts';
import { Card, Notice } from '../../../../lib/console/parts.tsx';

/** An address of the lab's own computer would lead a student nowhere. */
const AT_LAB = /^(localhost|127\.|\[::1\])/.test(location.hostname) ? '' : ` at ${location.origin}`;

const showWhole = (list: HTMLElement | null) => void (list && scrollTo(0, 0));

export function TokensCard({ accounts, onDone }: { accounts: NewAccount[]; onDone: () => void }) {
  // Without the mark, Excel takes the file for another encoding.
  const csv = useMemo(() => new Blob(['\uFEFF', tokensAsCsv(accounts)], { type: 'text/csv' }), [accounts]);
  const actions = (
    <>
      <button onClick={() => print()}>Print slips</button>
      <a class="button" href={useObjectUrl(csv)} download="tokens.csv">
        Download CSV
      </a>
      <button onClick={onDone}>Done</button>
    </>
  );
  return (
    <Card title="New tokens" class="tokens" actions={actions}>
      <Notice tone="attention">Give each person their token. The lab keeps no copy, but can make a new one.</Notice>
      <ul key={accounts} ref={showWhole}>
        {accounts.map(({ name, fullName, role, token }) => (
          <li>
            <strong>
              <bdi>{fullName}</bdi>
            </strong>
            <span>
              Account {name}, {role}
              {AT_LAB}
            </span>
            <code>{token}</code>
          </li>
        ))}
      </ul>
    </Card>
  );
}
