import { Failure, isFailure } from '../../../contracts/failure.ts';
import {
  distance,
  type Mapping,
  mapQuad,
  type Point,
  type Quad,
  rectangle,
  rounded,
} from '../../../contracts/geometry.ts';
import type { Job, Outcome, Purpose } from '../../../contracts/job.ts';
import { PuzzleName } from '../../../contracts/names.ts';
import { pathLength } from '../../../contracts/route.ts';
import type { Hints, Scene } from '../../../contracts/scene.ts';
import type { Robot } from '../robot.ts';
import { gridToTable } from '../table-mapping.ts';
import { guidePerson } from './guide-person.ts';
import { habitsOf, type Stage } from './habits.ts';
import { planTaps, touchesFor, touchesOf, type Visit, visitAt } from './tap-plan.ts';

/** With one tap in twenty missed, five misses in a row happen once in three million. */
const MAX_FRUITLESS_ROUNDS = 5;
/** Less than this may be the machine's own error. */
const LEAST_SHIFT_MM = 3;

/**
 * Looks, solves and taps until the camera sees nothing left to do. Every round works from the screen as it
 * is, so mending a missed tap and resuming after a pause are the same thing as playing.
 */
export async function playPuzzle(robot: Robot, job: Job): Promise<Outcome> {
  if (!robot.head) return guidePerson(robot, job);
  const { geometry } = robot.head;
  const game = PuzzleName.parse(job.game);
  const habits = habitsOf(game);
  const [watchProgress, watchPlace] = [progressWatch(habits.suspect), placeWatch()];
  let hints: Hints = job.scene ? habits.hints(job.scene) : { game };
  let purpose: Purpose = 'probe';
  let probed: { at: Point; before: Stage } | undefined;
  let mayBeSolved = false;

  for (;;) {
    const { scene, viewpoint } = await robot.look(hints).catch((error: unknown) => {
      throw mayBeSolved ? withDialogAdvice(error) : error;
    });
    hints = habits.hints(scene);
    const decision = await robot.think(scene);
    if (decision.gestures.length === 0) return 'solved';

    const toTable = gridToTable(scene, geometry, viewpoint);
    watchPlace(scene, toTable);
    const stage = { scene, left: planTaps(decision, toTable, geometry, scene.keys) };
    if (probed) purpose = habits.landed(probed.at, probed.before, stage) ? 'solve' : 'probe';
    watchProgress(touchesOf(stage.left));

    // One tap first: a wrong height or calibration then spoils one cell instead of the whole puzzle.
    const next = purpose === 'probe' ? [{ ...stage.left[0]!, taps: 1 }] : stage.left.slice(0, habits.batch);
    probed = purpose === 'probe' ? { at: next[0]!.inGrid, before: stage } : undefined;
    const visits = habits.adapt(next, stage).map((spot) => visitAt(spot, toTable, geometry, scene.keys));
    await visitAll(robot, visits, purpose, scene.keys);
    mayBeSolved = touchesOf(next) === touchesOf(stage.left);
    if (mayBeSolved && !probed) purpose = 'mend';
  }
}

/** Android greets the last gesture with a dialog. Another could lie there as well, so it proves nothing. */
function withDialogAdvice(error: unknown): unknown {
  if (!isFailure(error, 'no-grid', 'unknown-game', 'unsure', 'occluded', 'table-changed')) return error;
  const advice = 'Every gesture was made; if the completion dialog is showing, close it and resume.';
  return new Failure(error.code, `${error.message} ${advice}`);
}

async function visitAll(robot: Robot, visits: Visit[], purpose: Purpose, keys: Scene['keys']): Promise<void> {
  const touches = visits.flatMap((visit) => touchesFor(visit, robot.head!.geometry));
  const travelMm = rounded(pathLength(touches.map(({ target }) => target)), 1);
  const path = visits.flatMap(({ inGrid, taps, key }) => [
    ...Array<Point>(taps).fill(inGrid),
    ...(key ? [keys![key]!] : []),
  ]);
  await robot.record({ type: 'planned', purpose, gestures: touchesOf(visits), travelMm, path });
  for (const { target, taps, purpose: what, then } of touches) await robot.tap(target, taps, what, then);
}

/** Fails when several rounds have left no less to do. */
function progressWatch(suspect?: string): (left: number) => void {
  let [fewestLeft, fruitlessRounds] = [Infinity, 0];
  return (left) => {
    fruitlessRounds = left < fewestLeft ? 0 : fruitlessRounds + 1;
    fewestLeft = Math.min(fewestLeft, left);
    if (fruitlessRounds < MAX_FRUITLESS_ROUNDS) return;
    const checks = ['the touch height', 'the calibration', suspect].filter(Boolean).join(', ');
    throw new Failure(
      'no-progress',
      `Taps are not registering; check ${checks} and that the stylus is grounded, then resume.`,
    );
  };
}

/** Fails when the grid has moved since the last look: whatever moved it may do so again in the middle of a round. */
function placeWatch(): (scene: Scene, toTable: Mapping) => void {
  let before: Quad | undefined;
  return ({ width, height }, toTable) => {
    const corners = mapQuad(rectangle(width, height), toTable);
    const shiftMm = Math.max(...corners.map((corner, at) => distance(corner, before?.[at] ?? corner)));
    before = corners;
    if (shiftMm < LEAST_SHIFT_MM) return;
    throw new Failure(
      'table-changed',
      `The grid has shifted or turned by ${Math.round(shiftMm)} mm; fix the phone in its place, then resume.`,
    );
  };
}
