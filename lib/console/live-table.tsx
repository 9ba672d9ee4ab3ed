import type { ComponentChildren } from 'preact';
import type { Job } from '../../contracts/jobs/job.ts';
import { count } from '../../contracts/jobs/narration.ts';
import type { RigOverview, RigSetUp } from '../../contracts/lab/operator.ts';
import { BoardMarks } from '../../games/gomoku/show/console/camera-marks.tsx';
import { nameOfGrid } from '../../games/puzzles/show/console/catalogue.ts';
import { cellPxOf, PuzzleMarks } from '../../games/puzzles/show/console/marks.tsx';
import { PileMarks } from '../../games/sticks/show/console/marks.tsx';
import { Camera } from './camera.tsx';
import { useLoaded, useRemembered } from './hooks.ts';
import { Pointer, Ring, unitOf } from './picture.tsx';
import { isPlaying, type Session } from './session.ts';

/** What the job last saw, and what it means to do there. */
function sightOf({ scene, path, match, clearing }: Job) {
  if (scene) {
    const marks = <PuzzleMarks scene={scene} path={path} />;
    // It goes round a small cell, and inside a large one.
    const ringPx = Math.min(0.85 * cellPxOf(scene), 4 * unitOf(scene.picture));
    return { picture: scene.picture, marks, caption: nameOfGrid(scene), ringPx };
  }
  if (match?.board) {
    const { picture, size } = match.board;
    return {
      picture,
      marks: <BoardMarks board={match.board} chosen={match.chosen} />,
      caption: `a ${size} × ${size} board`,
    };
  }
  if (!clearing?.pile || !clearing.plan) return undefined;
  const { pile, plan, next = plan.order[0] } = clearing;
  const marks = <PileMarks pile={pile} plan={plan} chosen={next} />;
  return { picture: pile.picture, marks, caption: count(pile.sticks.length, 'stick') };
}

/** A bed that slides under the camera lies as the job saw it only while the head is parked. */
function liesAsSeen({ job, pose, state }: RigOverview, { geometry }: RigSetUp): boolean {
  if (!geometry || geometry.table.carriesCamera) return true;
  const look = (job && geometry.forGames?.[job.game]?.look) ?? geometry.look;
  return geometry.table.movesIn.every((axis) => state === 'idle' && pose?.[`${axis}Mm`] === look[`${axis}Mm`]);
}

/** The live picture, with the job's detections and its planned path. */
export function LiveTable({ session, children }: { session: Session; children?: ComponentChildren }) {
  const { rig, rigName, act } = session;
  const [marks, setMarks] = useRemembered('marks');
  const job = isPlaying(rig?.job) ? rig?.job : undefined;
  const setUp = useLoaded<RigSetUp>(job && `/api/rigs/${rigName}/set-up`, session.connection).value;
  const sight = job && sightOf(job);
  const isShown = marks !== 'hidden';
  const asked = job?.match ? undefined : job?.request?.at;
  return (
    <Camera rig={rigName}>
      {sight && rig && (
        <>
          <Pointer
            picture={sight.picture}
            onTap={asked && rig.simulated && !job?.request?.need ? (pixel) => void act('touch', { pixel }) : undefined}
          >
            {isShown && setUp && liesAsSeen(rig, setUp) && sight.marks}
            {asked && <Ring at={asked} radiusPx={sight.ringPx ?? 2 * unitOf(sight.picture)} />}
          </Pointer>
          <div class="picture-bar">
            <span>Sees {sight.caption}</span>
            <button onClick={() => setMarks(isShown ? 'hidden' : 'shown')}>{isShown ? 'Hide' : 'Show'} marks</button>
          </div>
        </>
      )}
      {children}
    </Camera>
  );
}
