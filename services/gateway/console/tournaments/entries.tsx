import { useState } from 'preact/hooks';
import { maySteer, type User } from '../../../../contracts/people/access.ts';
import type { JoinedProgram } from '../../../../contracts/programs/program.ts';
import type { Tournament } from '../../../../contracts/tournaments/tournament.ts';
import { Form, Input, Select } from '../../../../lib/console/fields.tsx';
import { useLoaded, useTicks } from '../../../../lib/console/hooks.ts';
import { kindOf } from '../../../../lib/console/lab/kinds.ts';
import { Badge, Card, Empty } from '../../../../lib/console/parts.tsx';

export type Act = (action: 'enter' | 'withdraw' | 'start' | 'pause' | 'delete', body?: object) => void;

interface Props {
  shown: Tournament;
  user: User;
  act: Act;
}

function Enter({ shown, user, act }: Props) {
  const programs = useLoaded<{ programs: JoinedProgram[] }>('/api/programs', useTicks()).value?.programs ?? [];
  const levels = Array.from(
    { length: maySteer(user, shown) ? (kindOf(shown.game).duel?.levels ?? 0) : 0 },
    (_, below) => below + 1,
  );
  const candidates = new Map<string, { owner?: string; program?: string; level?: number }>([
    ...programs
      .filter((each) => maySteer(user, each))
      .map(({ owner, program }) => [owner ? `${owner}/${program}` : program, { owner, program }] as const),
    ...levels.map((level) => [`The lab's engine, level ${level}`, { level }] as const),
  ]);
  const options = [...candidates].flatMap(([words, { owner, program, level }]) =>
    shown.entrants.some((each) => each.owner === owner && each.program === program && each.level === level)
      ? []
      : words,
  );
  const [chosen, choose] = useState('');
  const [name, setName] = useState('');
  const who = options.includes(chosen) ? chosen : options[0];
  function enter(): void {
    act('enter', { ...candidates.get(who!), name: name || undefined });
    setName('');
  }
  return (
    <Card title="Enter">
      <Form aria-label="Enter" onSubmit={enter}>
        <Select label="Who" options={options} value={who ?? ''} onChange={choose} />
        <Input label="Name in the table" placeholder="Optional" maxLength={60} value={name} onChange={setName} />
        <button disabled={!who}>Enter</button>
      </Form>
      <p class="quiet">
        A program is listed here while it runs. To write one in Python, begin with{' '}
        <code>pip install {location.origin}/python.zip</code>
      </p>
    </Card>
  );
}

export const Entries = ({ shown, user, act }: Props) => (
  <div class="split">
    <Card title="Entrants">
      {shown.entrants.length === 0 ? (
        <Empty>Nobody has entered yet.</Empty>
      ) : (
        <ul class="rows">
          {shown.entrants.map(({ name, owner, isJoined }) => (
            <li key={name}>
              <bdi>{name}</bdi>
              <Badge tone={isJoined ? 'good' : 'attention'}>{isJoined ? 'ready' : 'not running'}</Badge>
              {(maySteer(user, shown) || maySteer(user, { owner })) && (
                <button class="small" aria-label={`Withdraw ${name}`} onClick={() => act('withdraw', { name })}>
                  Withdraw
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
    </Card>
    {user.role !== 'viewer' && <Enter shown={shown} user={user} act={act} />}
  </div>
);
