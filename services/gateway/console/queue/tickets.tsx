import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import { narrateTicket } from '../../../../contracts/jobs/queue-words.ts';
import type { Queue, Ticket } from '../../../../contracts/jobs/queue.ts';
import { maySteer } from '../../../../contracts/people/access.ts';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { kindOf, titleOf } from '../../../../lib/console/lab/kinds.ts';
import { explain } from '../../../../lib/console/lab/remedies.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { CancelButton, Card, Empty, Notice, Trouble } from '../../../../lib/console/parts.tsx';

type Shown = Pick<Ticket, 'job' | 'game' | 'owner' | 'label'>;

interface RowProps {
  of: Shown;
  href?: string | false;
  standing: string;
  children?: ComponentChildren;
}

function Row({ of: { job, game, owner, label }, href, standing, children }: RowProps) {
  const name = [titleOf(game), owner, label].filter(Boolean).join(' · ');
  return (
    <li data-job={job}>
      <p>
        <strong>{href ? <a href={href}>{name}</a> : name}</strong>
        <span class="quiet">{standing}</span>
      </p>
      {children}
    </li>
  );
}

function Buttons({ session, of, isCalled }: { session: Session; of: Shown; isCalled?: boolean }) {
  const [{ isBusy, problem }, ask] = useAsked();
  const [isAsking, setAsking] = useState(false);
  if (!session.user || !maySteer(session.user, of)) return null;
  const send = (action: string) => ask(post(`/api/jobs/${of.job}/${action}`).finally(() => setAsking(false)));
  return (
    <>
      <div class="controls">
        {isCalled && !isAsking && (
          <button class="primary" disabled={isBusy} onClick={() => send('ready')}>
            The table is ready
          </button>
        )}
        <button disabled={isBusy} onClick={() => (isAsking ? send('cancel') : setAsking(true))}>
          {isAsking ? 'Yes, cancel it' : 'Cancel'}
        </button>
        {isAsking && <CancelButton onClick={() => setAsking(false)}>Keep it</CancelButton>}
      </div>
      <Trouble problem={problem} />
    </>
  );
}

const standingOf = (ticket: Ticket) => `It ${narrateTicket(ticket)}.`;

export function Line({ session, queue: { running, waiting, holdUp } }: { session: Session; queue: Queue }) {
  const { job } = session.rig ?? {};
  const current = running ?? (job?.state === 'ended' ? undefined : job);
  const [next] = waiting;
  if (!current && !next) return <Empty>Nobody waits, and the rig is free.</Empty>;
  return (
    <>
      {holdUp && <Notice tone="attention">The queue is held up. {explain(holdUp)}</Notice>}
      {next?.state === 'called' && (
        <Notice tone="attention">
          Lay {kindOf(next.game).things ?? 'the game'} on the table for {titleOf(next.game)}, and step back. The machine
          starts once the camera sees a fresh game, or you say that the table is ready.
        </Notice>
      )}
      <ol class="tickets" aria-label="Jobs in the queue">
        {current && (
          <Row
            key={current.job}
            of={current}
            href={`#${kindOf(current.game).name}`}
            standing={`${running ? standingOf(running) : 'It has the rig.'}${job?.state === 'paused' ? ' It is paused.' : ''}`}
          >
            <Buttons session={session} of={current} />
          </Row>
        )}
        {waiting.map((ticket) => (
          <Row key={ticket.job} of={ticket} standing={standingOf(ticket)}>
            <Buttons session={session} of={ticket} isCalled={ticket.state === 'called'} />
          </Row>
        ))}
      </ol>
    </>
  );
}

export const Ended = ({ tickets }: { tickets: Ticket[] }) => (
  <Card title="Ended lately">
    <ol class="tickets">
      {tickets.map((ticket) => (
        <Row
          key={ticket.job}
          of={ticket}
          href={!!ticket.startedAt && `#history/${ticket.job}`}
          standing={ticket.error?.message ?? `${capitalised(ticket.outcome ?? 'ended')}.`}
        />
      ))}
    </ol>
  </Card>
);
