// The parts of a page that every game's job has.
import { useEffect, useRef } from 'preact/hooks';
import type { Job } from '../../contracts/jobs/job.ts';
import { count, isWorthTelling } from '../../contracts/jobs/narration.ts';
import type { RigOverview } from '../../contracts/lab/operator.ts';
import type { Game } from '../../contracts/messages/names.ts';
import { gameOf } from '../../games/gomoku/rules/position.ts';
import { Notice, type Tone } from './parts.tsx';
import { isPlaying, isUsable, type Session } from './session.ts';
import { inConsoleWords, narrateStep, reworded } from './wording.ts';

export const KINDS = { puzzles: 'a puzzle', gomoku: 'Gomoku', sticks: 'pick-up sticks' };
/** Each kind of game has the page of that name. */
export type Kind = keyof typeof KINDS;

export const kindOf = (game: Game): Kind => (game === 'gomoku' || game === 'sticks' ? game : 'puzzles');

export const jobOf = (rig: RigOverview | undefined, kind: Kind): Job | undefined =>
  rig?.job && kindOf(rig.job.game) === kind ? rig.job : undefined;

const THINGS = { puzzles: 'the phone', gomoku: 'the board and the tray', sticks: 'the sticks' };
const CURED_BY_SET_UP = ['not-homed', 'not-calibrated', 'camera-moved', 'no-marker'];

/** Why the rig is not playing, if it should be. */
export function holdUpOf({ state, pendingStop, job }: RigOverview): string | undefined {
  if (pendingStop?.error) return 'The stop is not confirmed. The banner above says what to do.';
  if (pendingStop) return 'Stopping. The machine may still be moving.';
  if (state === 'stopped') return 'Stopped. When it is safe, press Reset.';
  if (!job?.error) return undefined;
  const { code, message } = reworded(job.error);
  if (code === 'confirm-homing') {
    const things = THINGS[kindOf(job.game)];
    return `Homing lowers the tool to the bed. Clear the bed, home, lay ${things} down, and press Resume.`;
  }
  if (job.state !== 'paused') return `Failed. ${message}`;
  return ['paused', 'stopped', 'not-stopped'].includes(code) ? 'Paused. Press Resume to go on.' : `Paused. ${message}`;
}

export function JobButtons({ session: { rig, isReady, connection, act } }: { session: Session }) {
  const job = rig?.job;
  return (
    <>
      {job?.error?.code === 'confirm-homing' && !rig?.pose && (
        <button disabled={!isReady} onClick={() => void act('home', { bedIsEmpty: true })}>
          The bed is empty: home
        </button>
      )}
      {job?.request?.need === 'clear-view' && !job.match && (
        <button class="primary" disabled={!isReady} onClick={() => void act('resume')}>
          I have moved
        </button>
      )}
      {isPlaying(job) && (
        <button disabled={connection !== 'live'} onClick={() => void act('pause')}>
          Pause
        </button>
      )}
      {job?.state === 'paused' && (
        <button class="primary" disabled={!isReady} onClick={() => void act('resume')}>
          Resume
        </button>
      )}
      {CURED_BY_SET_UP.includes(job?.error?.code ?? '') && (
        <a class="button" href="#set-up">
          Set up the rig
        </a>
      )}
    </>
  );
}

/** In taps, or in sticks. */
function progressOf({ clearing, gesturesMade, gesturesLeft }: Job): { done: number; total: number } {
  if (!clearing) return { done: gesturesMade, total: gesturesMade + gesturesLeft };
  return { done: clearing.lifted, total: clearing.lifted + (clearing.plan?.order.length ?? 0) };
}

function summarise(rig: RigOverview, job: Job): [Tone, string] {
  const { clearing, match, outcome, request } = job;
  const { done, total } = progressOf(job);
  if (outcome === 'solved') return ['good', `Solved with ${count(done, 'tap')}.`];
  if (outcome === 'cleared') {
    const { disturbances = 0 } = clearing ?? {};
    return [
      'good',
      `Cleared ${count(done, 'stick')}. ${disturbances ? count(disturbances, 'lift') : 'No lift'} moved another.`,
    ];
  }
  if (match && outcome && !job.error)
    return ['good', `The game ended after ${count(gameOf(match).stones.length, 'move')}.`];
  const holdUp = holdUpOf(rig);
  if (holdUp) return [outcome ? 'bad' : 'attention', holdUp];
  if (match) return ['busy', `Playing Gomoku: ${count(match.moves.length, 'move')} so far.`];
  if (request) return ['attention', inConsoleWords(request.instruction)];
  if (total === 0) return ['busy', 'Looking at the table…'];
  if (!clearing) return ['busy', `Playing: ${done} of ${count(total, 'tap')}.`];
  return [
    'busy',
    clearing.next ? `Lifting stick ${clearing.next}; ${done} lifted so far.` : `Looking again; ${done} lifted so far.`,
  ];
}

/** How the rig's job stands, and the buttons that it needs. */
export function JobStatus({ session }: { session: Session }) {
  const { rig } = session;
  if (!rig?.job) return null;
  const { job } = rig;
  const [tone, summary] = summarise(rig, job);
  const { done, total } = progressOf(job);
  return (
    <>
      <div class="job-status" data-state={job.state}>
        <Notice id="job-state" tone={tone} icon={job.request && 'right'}>
          {summary}
        </Notice>
        <JobButtons session={session} />
      </div>
      {job.request?.at && rig.simulated && !job.match && !job.request.need && (
        <p class="quiet">Click inside the ring in the picture, and the simulated hand does it.</p>
      )}
      {!job.match && <progress aria-label="Progress" value={tone === 'good' ? 1 : done / (total || 1)} max="1" />}
    </>
  );
}

/** Says why a game of this kind cannot start, unless the banner or the game's own job already does. */
export function Obstacle({ session: { rig }, kind, needs }: { session: Session; kind: Kind; needs: string }) {
  if (!rig || !isUsable(rig)) return null;
  if (!rig.games.some((game) => kindOf(game) === kind)) {
    return <Notice tone="attention">This game needs {needs}, and this rig has another tool.</Notice>;
  }
  const other = rig.job && isPlaying(rig.job) ? kindOf(rig.job.game) : kind;
  if (other === kind) return null;
  return (
    <Notice tone="attention">
      The rig is busy with <a href={`#${other}`}>{KINDS[other]}</a>.
    </Notice>
  );
}

export function Story({ session: { story, rig } }: { session: Session }) {
  const list = useRef<HTMLOListElement>(null);
  const job = rig?.job;
  // The job's status tells of a pause that still lasts.
  const past = story.at(-1)?.type === 'paused' ? story.slice(0, -1) : story;
  const lines = job ? past.filter((event) => isWorthTelling(event, job)).map((event) => narrateStep(event, job)) : [];
  useEffect(() => list.current!.scrollTo(0, list.current!.scrollHeight), [lines.length]);
  return (
    <ol id="story" ref={list} tabIndex={0} aria-label="What the robot did" hidden={lines.length === 0}>
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ol>
  );
}
