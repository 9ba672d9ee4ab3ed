// The parts of a page that every game's job has.
import type { ComponentChildren } from 'preact';
import type { Job } from '../../contracts/jobs/job.ts';
import type { RigOverview } from '../../contracts/lab/operator.ts';
import { useScrolledToEnd } from './hooks.ts';
import { type Kind, kindOf, type Narrated, narrateStep } from './lab/kinds.ts';
import { explain, isCuredBySetUp, remedyIn } from './lab/remedies.ts';
import { isPlaying, type Session } from './lab/session.ts';
import { Card, Notice, RigButton, type Tone } from './parts.tsx';

export const jobOf = ({ rig }: Session, { games }: Kind): Job | undefined =>
  rig?.job && games.includes(rig.job.game) ? rig.job : undefined;

/** Whether a click in the live picture is the simulated person's touch. */
export function takesTouch({ simulated }: RigOverview, { game, request }: Job): boolean {
  const { requests = 'turns' } = kindOf(game);
  return simulated && (requests === 'turns' || (requests === 'errands' && !!request?.at && !request.need));
}

/** Why the rig is not playing, if it should be. */
export function holdUpOf({ state, pendingStop, job }: RigOverview): string | undefined {
  if (pendingStop?.error) return 'The stop is not confirmed. The banner above says what to do.';
  if (pendingStop) return 'Stopping. The machine may still be moving.';
  if (state === 'stopped') return 'Stopped. When it is safe, press Reset.';
  if (!job?.error) return undefined;
  if (remedyIn(job.error, 'home-empty-bed')) {
    const { things = 'the game' } = kindOf(job.game);
    return `Homing lowers the tool to the bed. Clear the bed, home, lay ${things} down, and press Resume.`;
  }
  if (job.state !== 'paused') return `Failed. ${explain(job.error)}`;
  const isWanted = ['paused', 'stopped', 'not-stopped'].includes(job.error.code);
  return `Paused. ${isWanted ? 'Press Resume to go on.' : explain(job.error)}`;
}

export function JobButtons({ session }: { session: Session }) {
  const { rig, connection, act } = session;
  if (!rig?.job) return null;
  const { game, state, request, error } = rig.job;
  const { requests = 'turns' } = kindOf(game);
  const maySayMoved = request && (requests === 'turns' || (requests === 'errands' && request.need === 'clear-view'));
  return (
    <>
      {remedyIn(error, 'home-empty-bed') && !rig.pose && (
        <RigButton session={session} onClick={() => act('home', { bedIsEmpty: true })}>
          The bed is empty: home
        </RigButton>
      )}
      {(maySayMoved || state === 'paused') && (
        <RigButton session={session} isMain onClick={() => act('resume')}>
          {maySayMoved ? 'I have moved' : 'Resume'}
        </RigButton>
      )}
      {isPlaying(rig.job) && (
        <button disabled={connection !== 'live'} onClick={() => void act('pause')}>
          Pause
        </button>
      )}
      {isCuredBySetUp(error) && (
        <a class="button" href="#set-up">
          Set up the rig
        </a>
      )}
    </>
  );
}

function summarise(rig: RigOverview, job: Job, kind: Kind): [Tone, string] {
  const { outcome, request } = job;
  if (outcome && !job.error)
    return ['good', kind.resultOf?.(job) ?? narrateStep({ event: { type: 'ended', outcome } })];
  const holdUp = holdUpOf(rig);
  if (holdUp) return [outcome ? 'bad' : 'attention', holdUp];
  if (request && kind.requests !== 'own') return ['attention', request.instruction];
  return ['busy', kind.activityOf ? (kind.activityOf(job) ?? 'Looking at the table…') : `Playing ${kind.called}…`];
}

/** How the rig's job stands, and the buttons that it needs. */
export function JobStatus({ session }: { session: Session }) {
  const { rig } = session;
  if (!rig?.job) return null;
  const { job } = rig;
  const kind = kindOf(job.game);
  const [tone, summary] = summarise(rig, job, kind);
  const progress = kind.progressOf?.(job);
  return (
    <>
      <div class="job-status" data-state={job.state}>
        <Notice id="job-state" tone={tone} icon={job.request && 'right'}>
          {summary}
        </Notice>
        <JobButtons session={session} />
      </div>
      {job.request && takesTouch(rig, job) && (
        <p class="quiet">Click {job.request.at && 'inside the ring '}in the picture, and the simulated hand does it.</p>
      )}
      {progress && (
        <progress aria-label="Progress" value={tone === 'good' ? 1 : progress.done / (progress.total || 1)} max="1" />
      )}
    </>
  );
}

export function Story({ steps }: { steps: Narrated[] }) {
  // The job's status tells of a pause that still lasts.
  const past = steps.at(-1)?.event.type === 'paused' ? steps.slice(0, -1) : steps;
  const lines = past.filter(({ quiet }) => !quiet).map(narrateStep);
  const list = useScrolledToEnd(lines.length);
  return (
    <ol id="story" ref={list} tabIndex={0} aria-label="What the robot did" hidden={lines.length === 0}>
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ol>
  );
}

interface CardProps {
  session: Session;
  title: string;
  children?: ComponentChildren;
}

export const JobCard = ({ session, title, children }: CardProps) => (
  <Card title={title} actions={<a href={`#history/${session.rig?.job?.job}`}>Details</a>}>
    <JobStatus session={session} />
    {children}
    <Story steps={session.story} />
  </Card>
);
