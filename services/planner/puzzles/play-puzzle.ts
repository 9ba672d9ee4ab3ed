import { Failure } from '../../../contracts/failure.ts';
import { rounded } from '../../../contracts/geometry.ts';
import type { Job, Outcome, Purpose } from '../../../contracts/job.ts';
import { PuzzleName } from '../../../contracts/names.ts';
import { type Gesture, isPress } from '../../../contracts/scene.ts';
import type { Robot } from '../robot.ts';
import { pathLength } from '../route.ts';
import { gridToTable } from '../table-mapping.ts';
import { guidePerson } from './guide-person.ts';
import { cellName, planTaps, tapName, type Visit } from './tap-plan.ts';

/** With one tap in twenty missed, five misses in a row happen once in three million. */
const MAX_FRUITLESS_ROUNDS = 5;

/**
 * Looks, solves and taps until the camera sees nothing left to do. Every round works from the screen as it
 * is, so mending a missed tap and resuming after a pause are the same thing as playing.
 */
export async function playPuzzle(robot: Robot, job: Job): Promise<Outcome> {
  if (!robot.head) return guidePerson(robot, job);
  const { geometry } = robot.head;
  const game = PuzzleName.parse(job.game);
  let id = job.scene?.id;
  let purpose: Purpose = 'probe';
  let fewestLeft = Infinity;
  let fruitlessRounds = 0;
  let probed: { visit: Visit; before: Gesture[] } | undefined;

  for (;;) {
    const { scene, viewpoint } = await robot.look({ game, id });
    id = scene.id;
    const decision = await robot.think(scene);
    const left = decision.gestures;
    if (left.length === 0) return 'solved';

    if (probed) purpose = probeLanded(probed.visit, probed.before, left) ? 'solve' : 'probe';
    fruitlessRounds = left.length < fewestLeft ? 0 : fruitlessRounds + 1;
    fewestLeft = Math.min(fewestLeft, left.length);
    if (fruitlessRounds === MAX_FRUITLESS_ROUNDS) {
      throw new Failure(
        'no-progress',
        'Taps are not registering; check the touch height, the calibration and that the stylus is grounded, then resume.',
      );
    }

    const route = planTaps(decision, gridToTable(scene, geometry, viewpoint), geometry);
    // One tap first: a wrong height or calibration then spoils one cell instead of the whole puzzle.
    const visits: Visit[] = purpose === 'probe' ? [{ ...route[0]!, taps: 1 }] : route;
    probed = purpose === 'probe' ? { visit: visits[0]!, before: left } : undefined;
    await tapAll(robot, visits, purpose);
    if (!probed) purpose = 'mend';
  }
}

async function tapAll(robot: Robot, visits: Visit[], purpose: Purpose): Promise<void> {
  await robot.record({
    type: 'planned',
    purpose,
    gestures: visits.reduce((sum, { taps }) => sum + taps, 0),
    travelMm: rounded(pathLength(visits.map(({ at }) => at)), 1),
  });
  for (const visit of visits) await robot.tap(visit.at, visit.taps, tapName(visit));
}

/** False when nothing changed; fails when something changed elsewhere than under the stylus. */
function probeLanded({ inGrid }: Visit, before: Gesture[], after: Gesture[]): boolean {
  const elsewhere = (gestures: Gesture[]) =>
    JSON.stringify(gestures.filter(isPress).filter(({ x, y }) => x !== inGrid[0] || y !== inGrid[1]));
  if (elsewhere(before) === elsewhere(after)) return before.length !== after.length;
  throw new Failure(
    'no-progress',
    `A tap aimed at ${cellName(inGrid)} changed another cell; check the rig's calibration, then resume.`,
  );
}
