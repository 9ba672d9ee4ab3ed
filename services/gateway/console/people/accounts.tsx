import { useState } from 'preact/hooks';
import { type Role, ROLES } from '../../../../contracts/people/access.ts';
import type { Account, AccountChange, AccountList, NewAccount } from '../../../../contracts/people/accounts.ts';
import { type Loaded, useAsked } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { Badge, CancelButton, Card, Empty, Loading, Trouble } from '../../../../lib/console/parts.tsx';

const STEPS = {
  'New token': { warning: 'The present token stops working.', body: { token: 'renew' } },
  Withdraw: { warning: 'The token stops working at once.', body: { token: 'withdraw' } },
  Remove: { warning: 'The account and the record of its acts are deleted.', body: undefined },
} as const;
type Step = keyof typeof STEPS;

interface Props {
  /** The account of whoever looks at the page. */
  own: string | undefined;
  onChanged: (accounts: NewAccount[]) => void;
}

export function AccountsCard({ loaded: { value, error }, ...props }: Props & { loaded: Loaded<AccountList> }) {
  return (
    <Card title="Accounts" class="accounts">
      {!value ? (
        <Loading what="accounts" error={error} />
      ) : value.accounts.length === 0 ? (
        <Empty>A lab for one person needs no account. For a class, paste its names under "Add people".</Empty>
      ) : (
        <ul>
          {value.accounts.map((account) => (
            <Row key={account.name} account={account} {...props} />
          ))}
        </ul>
      )}
    </Card>
  );
}

function Row({ account, own, onChanged }: Props & { account: Account }) {
  const { name, fullName, role, hasToken } = account;
  const [step, setStep] = useState<Step>();
  const [{ problem, isBusy }, ask] = useAsked<void>();
  function send(body: AccountChange | undefined): void {
    setStep(undefined);
    const reply = post<NewAccount>(`/api/accounts/${name}${body ? '' : '/remove'}`, body);
    ask(reply.then((changed) => onChanged(body?.role ? [] : [{ ...account, ...changed }])));
  }
  const isOff = isBusy || name === own;
  return (
    <li aria-label={name}>
      <div class="who">
        <strong>
          <bdi>{fullName}</bdi>
        </strong>{' '}
        {!hasToken && <Badge tone="attention">withdrawn</Badge>}
        <div class="quiet">{name}</div>
      </div>
      {step ? (
        <div class="controls">
          {STEPS[step].warning}
          <button class="stop" onClick={() => send(STEPS[step].body)}>
            {step}
          </button>
          <CancelButton onClick={() => setStep(undefined)} />
        </div>
      ) : (
        <div class="controls">
          <select
            class="small"
            aria-label={`Role of ${name}`}
            value={role}
            disabled={isOff}
            onChange={({ currentTarget }) => send({ role: currentTarget.value as Role })}
          >
            {ROLES.map((each) => (
              <option>{each}</option>
            ))}
          </select>
          {(['New token', hasToken ? 'Withdraw' : 'Remove'] as const).map((each) => (
            <button class="small" disabled={isOff} onClick={() => setStep(each)}>
              {each}…
            </button>
          ))}
        </div>
      )}
      <Trouble problem={problem} />
    </li>
  );
}
