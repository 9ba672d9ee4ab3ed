import { useState } from 'preact/hooks';
import { narrateSpan } from '../../../../contracts/jobs/queue-words.ts';
import type { Queue } from '../../../../contracts/jobs/queue.ts';
import { Input, Select } from '../../../../lib/console/fields.tsx';
import { useBusEvents, useLoaded, useTicks } from '../../../../lib/console/hooks.ts';
import { allKinds } from '../../../../lib/console/lab/kinds.ts';
import type { PageProps, Session } from '../../../../lib/console/lab/session.ts';
import { Queueing } from '../../../../lib/console/new-job.tsx';
import { Card, Loading } from '../../../../lib/console/parts.tsx';
import { AnyGameForm } from '../any-game/page.tsx';
import { OwnRig } from './own-rig.tsx';
import { Ended, Line } from './tickets.tsx';
import './style.css';

function Joining({ session, queue, first }: { session: Session; queue: Queue; first?: string }) {
  const kinds = allKinds().filter(({ games }) => games.some((game) => session.rig?.games.includes(game)));
  const [name, choose] = useState(first);
  const [label, setLabel] = useState('');
  const [minutes, setMinutes] = useState('');
  const kind = kinds.find((each) => each.name === name) ?? kinds[0];
  if (!kind) return null;
  const { Form = AnyGameForm } = kind;
  const fields = (
    <>
      <Input label="Label" placeholder="Optional" maxLength={80} value={label} onChange={setLabel} />
      <Input
        label="Time limit, in minutes"
        note={`Left empty, it is ${narrateSpan(1000 * queue.limitS)}.`}
        type="number"
        min={1}
        value={minutes}
        onChange={setMinutes}
      />
    </>
  );
  const terms = { label: label.trim() || undefined, limitS: minutes ? 60 * Number(minutes) : undefined };
  return (
    <Queueing.Provider value={{ fields, terms }}>
      <Card title="Join the queue">
        <Select
          label="Game"
          options={kinds.map((each) => each.name)}
          wordsFor={(option) => kinds.find((each) => each.name === option)!.title}
          value={kind.name}
          onChange={choose}
        />
      </Card>
      <Form key={kind.name} session={session} kind={kind} />
    </Queueing.Provider>
  );
}

export function QueuePage({ session, path }: PageProps) {
  const { rigName } = session;
  const [changes, setChanges] = useState(0);
  useBusEvents(({ subject }) => subject === `tablehand.event.${rigName}.queue` && setChanges((before) => before + 1));
  const version = `${useTicks()} ${changes} ${session.rig?.job?.state}`;
  const { value: queue, error } = useLoaded<Queue>(rigName && `/api/rigs/${rigName}/queue`, version);
  return (
    <div class="split">
      <div class="stack">
        <Card title={`The queue for ${rigName ?? 'the rig'}`}>
          {queue ? <Line session={session} queue={queue} /> : <Loading what="queue" error={error} />}
        </Card>
        {queue && queue.ended.length > 0 && <Ended tickets={queue.ended} />}
      </div>
      <div class="stack">
        <OwnRig session={session} />
        {queue && session.user?.role !== 'viewer' && <Joining session={session} queue={queue} first={path[0]} />}
      </div>
    </div>
  );
}
