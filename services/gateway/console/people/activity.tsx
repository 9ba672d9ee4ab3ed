import type { ActList } from '../../../../contracts/people/accounts.ts';
import { deedOf } from '../../../../contracts/people/handout.ts';
import { Select } from '../../../../lib/console/fields.tsx';
import { useLoaded, useTicks } from '../../../../lib/console/hooks.ts';
import { queryOf } from '../../../../lib/console/lab/api.ts';
import { Badge, Card, Empty, Loading } from '../../../../lib/console/parts.tsx';
import { when } from '../monitor/times.ts';

export function ActivityCard({ names, user }: { names: string[]; user: string }) {
  const { value, error } = useLoaded<ActList>(`/api/activity?${queryOf({ user })}`, useTicks());
  const choose = (name: string) => location.replace(name ? `#people/${name}` : '#people');
  return (
    <Card title="Who did what" class="activity">
      <div class="filters">
        <Select label="Account" any="All" options={['operator', ...names]} value={user} onChange={choose} />
      </div>
      {!value ? (
        <Loading what="activity" error={error} />
      ) : value.acts.length === 0 ? (
        <Empty>Nothing has been done yet.</Empty>
      ) : (
        <div class="scrolled" role="group" aria-label="Acts" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {['When', 'Who', 'What', 'On'].map((heading) => (
                  <th>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {value.acts.map(({ time, user, action, rig, job, account, refusal }) => (
                <tr>
                  <td>{when(time)}</td>
                  <td>{user}</td>
                  <td title={action}>
                    {deedOf(action)} {refusal && <Badge tone="bad">{refusal}</Badge>}
                  </td>
                  <td>
                    {rig} {account} {job && <a href={`#history/${job}`}>{job}</a>}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Card>
  );
}
