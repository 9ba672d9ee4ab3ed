import { useState } from 'preact/hooks';
import { count } from '../../../../contracts/jobs/narration.ts';
import { type Role, ROLES } from '../../../../contracts/people/access.ts';
import type { ListResult, NewAccount } from '../../../../contracts/people/accounts.ts';
import { Choice, Form } from '../../../../lib/console/fields.tsx';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { Card, Notice, Trouble } from '../../../../lib/console/parts.tsx';

/** The list is first shown as it was understood, since a name is never given twice. */
export function AddCard({ onAdded }: { onAdded: (accounts: NewAccount[]) => void }) {
  const [list, setList] = useState('');
  const [role, setRole] = useState<Role>('student');
  const [{ value: preview, problem, isBusy }, ask] = useAsked<ListResult | undefined>();
  const send = (dryRun: boolean) => post<ListResult>('/api/accounts', { list, role, dryRun });
  async function make(): Promise<undefined> {
    onAdded((await send(false)).accounts);
    setList('');
  }
  const forgetting =
    <T,>(set: (value: T) => void) =>
    (value: T) => {
      set(value);
      ask(Promise.resolve(undefined));
    };
  const isChecked = !!preview?.accounts.length;
  return (
    <Card title="Add people">
      <Form class="stack" aria-label="Add people" onSubmit={() => ask(isChecked ? make() : send(true))}>
        <label class="field">
          <span>Names</span>
          <textarea
            rows={7}
            required
            spellcheck={false}
            placeholder={'Ada Lovelace\nGrace Hopper'}
            value={list}
            onInput={({ currentTarget }) => forgetting(setList)(currentTarget.value)}
          />
          <small class="quiet">Paste a name on each line, rows of a spreadsheet, or the addresses of a mail.</small>
        </label>
        <Choice label="Role, unless the list gives one" options={ROLES} value={role} onChange={forgetting(setRole)} />
        <Trouble problem={problem} />
        {preview && <Preview {...preview} />}
        <button class="primary" disabled={isBusy}>
          {isChecked ? `Make ${count(preview.accounts.length, 'account')}` : 'Check the list'}
        </button>
      </Form>
    </Card>
  );
}

const Preview = ({ accounts, existing, skipped }: ListResult) => (
  <>
    {accounts.length > 0 && (
      <ol class="preview" aria-label="New accounts">
        {accounts.map(({ name, fullName, role }) => (
          <li>
            <bdi>{fullName}</bdi>{' '}
            <span class="quiet">
              {name}, {role}
            </span>
          </li>
        ))}
      </ol>
    )}
    {existing.length > 0 && (
      <Notice>Left as they are, since they have an account: {existing.map(({ name }) => name).join(', ')}</Notice>
    )}
    {skipped.length > 0 && <Notice tone="attention">Left out, as they name nobody: {skipped.join(' · ')}</Notice>}
  </>
);
