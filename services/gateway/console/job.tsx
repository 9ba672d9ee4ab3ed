// The parts of a page that every game's job has.
import { useEffect, useRef } from 'preact/hooks';
import { isWorthTelling, narrateJob } from '../../../contracts/narration.ts';
import type { RigOverview } from '../../../contracts/operator.ts';
import { isPlaying, type Session } from './session.ts';

/** Why the rig is not playing, if it should be. `things` are what the game needs on the bed. */
export function holdUpOf({ state, job }: RigOverview, things: string): string | undefined {
  if (state === 'stopped') return 'Stopped. When it is safe, press Reset.';
  if (!job?.error) return undefined;
  const { code, message } = job.error;
  if (code === 'confirm-homing')
    return `Homing lowers the tool to the bed. Clear the bed, home, lay ${things} down, and press Resume.`;
  if (job.state !== 'paused') return `Failed. ${message}`;
  return ['paused', 'stopped'].includes(code) ? 'Paused. Press Resume to go on.' : `Paused. ${message}`;
}

export function JobButtons({ session: { rig, isReady, act } }: { session: Session }) {
  const job = rig?.job;
  return (
    <>
      {job?.error?.code === 'confirm-homing' && !rig?.pose && (
        <button disabled={!isReady} onClick={() => void act('home', { bedIsEmpty: true })}>
          The bed is empty: home
        </button>
      )}
      {isPlaying(job) && <button onClick={() => void act('pause')}>Pause</button>}
      {job?.state === 'paused' && (
        <button class="primary" disabled={!isReady} onClick={() => void act('resume')}>
          Resume
        </button>
      )}
    </>
  );
}

export function Story({ session: { story, rig } }: { session: Session }) {
  const list = useRef<HTMLOListElement>(null);
  const job = rig?.job;
  const lines = job ? story.filter((event) => isWorthTelling(event, job)).map(narrateJob) : [];
  useEffect(() => list.current!.scrollTo(0, list.current!.scrollHeight), [lines.length]);
  return (
    <ol id="story" ref={list} tabIndex={0} aria-label="What the robot did" hidden={lines.length === 0}>
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ol>
  );
}
