import { useState } from 'preact/hooks';
import { distance } from '../../../../contracts/geometry.ts';
import type { Job } from '../../../../contracts/job.ts';
import { capitalised, count } from '../../../../contracts/narration.ts';
import type { RigOverview } from '../../../../contracts/operator.ts';
import { Camera, Pointer, Ring } from '../camera.tsx';
import { holdUpOf, JobButtons, Story } from '../job.tsx';
import { Card } from '../parts.tsx';
import { PhotoUpload } from '../photo.tsx';
import { isPlaying, isUsable, type Session } from '../session.ts';

const UNRULY_SIDES = [6, 8, 10, 14];

const puzzlesOf = (rig: RigOverview | undefined) => rig?.games.filter((game) => game !== 'gomoku') ?? [];

function summarise(rig: RigOverview | undefined, job: Job | undefined): string {
  if (!rig) return '';
  if (isUsable(rig) && puzzlesOf(rig).length === 0) return 'Puzzles need a stylus, and this rig has another tool.';
  const holdUp = holdUpOf({ ...rig, job }, 'the phone');
  if (holdUp) return holdUp;
  if (!job) return isPlaying(rig.job) ? 'The rig is playing Gomoku.' : 'No job yet.';
  if (job.request) return job.request.instruction;
  if (job.outcome === 'solved') return `Solved with ${count(job.gesturesMade, 'tap')}.`;
  if (job.gesturesMade + job.gesturesLeft === 0) return 'Looking at the table…';
  return `Playing: ${job.gesturesMade} of ${count(job.gesturesMade + job.gesturesLeft, 'tap')}.`;
}

const progressOf = ({ outcome, gesturesMade, gesturesLeft }: Job) =>
  outcome === 'solved' ? 1 : gesturesMade / (gesturesMade + gesturesLeft || 1);

function Deal({ session: { rig, isReady, act } }: { session: Session }) {
  const [chosen, choose] = useState<string>();
  const [size, setSize] = useState('8x8dn');
  const puzzles = puzzlesOf(rig);
  const game = puzzles.find((name) => name === chosen) ?? puzzles[0];
  const preset = rig?.simulated && game === 'unruly' ? size : undefined;
  return (
    <>
      {puzzles.length > 1 && (
        <select aria-label="Game" value={game} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {puzzles.map((name) => (
            <option value={name}>{capitalised(name)}</option>
          ))}
        </select>
      )}
      {preset && (
        <select aria-label="Puzzle size" value={size} onChange={({ currentTarget }) => setSize(currentTarget.value)}>
          {UNRULY_SIDES.map((cells) => (
            <option value={`${cells}x${cells}dn`}>{`${cells} × ${cells}`}</option>
          ))}
        </select>
      )}
      <button
        class="primary"
        disabled={!isReady || !game || isPlaying(rig?.job)}
        onClick={() => void act('jobs', { game, preset })}
      >
        {rig?.simulated === false ? 'Solve what is on the table' : 'Deal and solve'}
      </button>
    </>
  );
}

export function PuzzlePage({ session }: { session: Session }) {
  const { rig, act } = session;
  const job = rig?.job?.match ? undefined : rig?.job;
  const { request, scene } = job ?? {};
  return (
    <div class="split">
      <Camera rig={session.rigName}>
        {request?.at && scene && (
          <Pointer picture={scene.picture} onTap={rig?.simulated ? (pixel) => void act('touch', { pixel }) : undefined}>
            <Ring at={request.at} radiusPx={(0.85 * distance(scene.corners[0], scene.corners[1])) / scene.width} />
          </Pointer>
        )}
      </Camera>
      <div class="stack">
        <Card title="Play a puzzle">
          <div class="controls">
            <Deal session={session} />
            {job && <JobButtons session={session} />}
          </div>
          <p
            id="job-state"
            role="status"
            data-state={rig?.state === 'stopped' ? 'stopped' : (job?.outcome ?? job?.state)}
          >
            {summarise(rig, job)}
          </p>
          <progress aria-label="Taps made" value={job ? progressOf(job) : 0} max="1" />
          {job && <Story session={session} />}
        </Card>
        <PhotoUpload of="a puzzle" />
      </div>
    </div>
  );
}
