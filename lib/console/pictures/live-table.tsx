import type { ComponentChildren } from 'preact';
import type { RigOverview, RigSetUp } from '../../../contracts/lab/operator.ts';
import type { Sighting } from '../../../contracts/rig/camera-model.ts';
import { useLoaded, useRemembered } from '../hooks.ts';
import { takesTouch } from '../job.tsx';
import { kindOf } from '../lab/kinds.ts';
import { isPlaying, type Session } from '../lab/session.ts';
import { Camera } from './camera.tsx';
import { Pointer, Ring, unitOf } from './picture.tsx';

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
  const kind = job && kindOf(job.game);
  const sight = job && kind?.sightOf?.(job);
  // The live picture may be scaled, so a game that draws nothing over it needs another way to the camera's size.
  const sighting = useLoaded<Sighting>(kind && !kind.sightOf ? `/api/rigs/${rigName}/markers` : undefined, job?.state);
  const picture = (sight ?? sighting.value)?.picture;
  const isShown = marks !== 'hidden';
  const asked = kind?.requests === 'own' ? undefined : job?.request?.at;
  return (
    <Camera rig={rigName}>
      {rig && job && picture && (
        <Pointer picture={picture} onTap={takesTouch(rig, job) ? (pixel) => void act('touch', { pixel }) : undefined}>
          {isShown && setUp && liesAsSeen(rig, setUp) && sight?.marks}
          {asked && <Ring at={asked} radiusPx={sight?.ringPx ?? 2 * unitOf(picture)} />}
        </Pointer>
      )}
      {sight && (
        <div class="picture-bar">
          <span>Sees {sight.caption}</span>
          <button onClick={() => setMarks(isShown ? 'hidden' : 'shown')}>{isShown ? 'Hide' : 'Show'} marks</button>
        </div>
      )}
      {children}
    </Camera>
  );
}
