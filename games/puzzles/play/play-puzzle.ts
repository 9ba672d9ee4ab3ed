import type { Job, Outcome } from '../../../contracts/jobs/job.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import { gridToTable } from '../../../lib/camera-model/table-mapping.ts';
import { pathLength } from '../../../lib/geometry/route.ts';
import { unlessDisturbed } from '../../../lib/head/head.ts';
import { LOOK_ATTEMPTS, type Robot, type View } from '../../../lib/table/robot.ts';
import type { Purpose } from '../schemas/journal.ts';
import { PuzzleName } from '../schemas/names.ts';
import type { Decision, Hints } from '../schemas/scene.ts';
import { guidePerson } from './guide-person.ts';
import { type Habits, habitsOf, type Stage } from './habits.ts';
import { requireNoNewDialog, ScreenWatch } from './screen-watch.ts';
import { TapDepth } from './tap-depth.ts';
import { allButLast, isLastTouch, planTaps, touchesFor, touchesOf, type Visit, visitAt } from './tap-plan.ts';

/**
 * Looks, solves and taps until the camera sees nothing left to do. Every round works from the screen as it
 * is, so mending a missed tap and resuming after a pause are the same thing as playing.
 */
export async function playPuzzle(robot: Robot, job: Job): Promise<Outcome> {
  if (!robot.head) return guidePerson(robot, job);
  const { geometry } = robot.head;
  const game = PuzzleName.parse(job.game);
  const habits = habitsOf(game, job.gesturesMade > 0);
  const depth = new TapDepth();
  const watchProgress = progressWatch(habits, depth);
  let hints: Hints = job.scene ? habits.hints(job.scene) : { game };
  let purpose: Purpose = 'probe';
  let probed: { at: Point; before: Stage } | undefined;
  let watch: ScreenWatch | undefined;
  let wasHindered = false;

  for (;;) {
    const round = await lookAndThink(robot, hints, watch);
    if (!round?.decision.gestures.length) return 'solved';
    const { view, decision } = round;
    const { scene } = view;
    hints = habits.hints(scene);
    if (watch) await watch.requireUndisturbed(view);
    else if (job.scene) await requireNoNewDialog(robot, view);

    const toTable = gridToTable(scene, geometry, view.viewpoint);
    const stage = { scene, left: planTaps(decision, toTable, geometry, scene.keys) };
    if (probed) purpose = habits.landed(probed.at, probed.before, stage) ? 'solve' : 'probe';
    if (probed && habits.wasHeld?.(probed.at, probed.before, stage)) {
      depth.held();
      purpose = 'probe';
    }
    if (!wasHindered) watchProgress(touchesOf(stage.left));

    // One tap first: a wrong height or calibration then spoils one cell instead of the whole puzzle. And the last one
    // alone, once all else is seen to be right: nothing can then land on the dialog that follows it.
    const isLast = isLastTouch(stage.left);
    const rest = isLast ? stage.left : allButLast(stage.left, decision.anyOrder);
    const next = purpose === 'probe' ? [{ ...rest[0]!, taps: 1 }] : rest.slice(0, habits.batch);
    probed = purpose === 'probe' ? { at: next[0]!.inGrid, before: stage } : undefined;
    const visits = habits.adapt(next, stage).map((spot) => visitAt(spot, toTable, geometry, scene.keys));
    watch = new ScreenWatch(robot, view, isLast ? next[0] : undefined);
    const visited = await visitAll(robot, visits, isLast && !probed ? 'finish' : purpose, watch, depth);
    wasHindered = robot.lookout.isDisturbed;
    // A person may have touched the screen too, so what has changed on it says nothing about the probe.
    if (wasHindered) probed = undefined;
    if (visited < visits.length) habits.brokeOff?.(visits.slice(0, visited + (wasHindered ? 1 : 0)));
    else if (purpose !== 'probe' && next.length === rest.length) purpose = 'mend';
  }
}

/** One picture in many misses a key, so a keypad that is needed is looked for again before the job pauses. */
export async function lookAndThink(
  robot: Robot,
  hints: Hints,
  watch?: ScreenWatch,
): Promise<{ view: View; decision: Decision } | undefined> {
  for (let attempt = 1; ; attempt++) {
    const view = await lookUnlessComplete(robot, hints, watch);
    if (!view) return undefined;
    const decision = await robot.think(view.scene);
    const lacksKeys = !view.scene.keys && decision.gestures.some(({ type }) => type === 'key');
    if (!lacksKeys || attempt === LOOK_ATTEMPTS) return { view, decision };
  }
}

/** Undefined if the completion dialog is showing. */
export async function lookUnlessComplete(robot: Robot, hints: Hints, watch?: ScreenWatch): Promise<View | undefined> {
  if (await watch?.showsCompletion()) return undefined;
  try {
    return await robot.look(hints);
  } catch (error) {
    if (!isFailure(error, 'no-grid', 'unknown-game', 'unsure', 'table-changed')) throw error;
    // A glint on the last cell both changes it and spoils the reading.
    const isLastInDoubt = error.doubt?.questions.some(({ at }) => watch?.isLast(at));
    if (!isLastInDoubt && (await watch?.showsCompletion('unreadable'))) return undefined;
    if (!robot.job.scene || !isFailure(error, 'no-grid', 'unknown-game')) throw error;
    const cause = 'The puzzle is no longer in view: the screen is asleep, or shows a dialog or another app';
    throw new Failure(error.code, `${cause}. Bring the puzzle back, then resume.`);
  }
}

/** How many were made: it breaks off when the screen needs a proper look. */
async function visitAll(
  robot: Robot,
  visits: Visit[],
  purpose: Purpose,
  watch: ScreenWatch,
  depth: TapDepth,
): Promise<number> {
  const touchesIn = (visit: Visit) => touchesFor(visit, robot.head!.geometry, depth.deeperMm);
  const travelMm = rounded(pathLength(visits.flatMap(({ at, toAt, keyAt }) => [at, toAt ?? keyAt ?? at])), 1);
  const path = visits.flatMap(({ inGrid, taps, key }) => [
    ...Array<Point>(taps).fill(inGrid),
    ...(key ? [robot.job.scene!.keys![key]!] : []),
  ]);
  await robot.record({ type: 'planned', purpose, gestures: touchesOf(visits), travelMm, path });
  for (const [visited, visit] of visits.entries()) {
    if (!(await watch.allows(touchesOf([visit])))) return visited;
    for (const { target, taps, purpose: what, then } of touchesIn(visit)) {
      if (!(await unlessDisturbed(robot.tap(target, taps, what, then)))) return visited;
    }
  }
  return visits.length;
}

/** Fails when several rounds have left no less to do. The last two of them press deeper. */
function progressWatch({ patience, suspect }: Habits, depth: TapDepth): (left: number) => void {
  let [fewestLeft, fruitlessRounds] = [Infinity, 0];
  return (left) => {
    fruitlessRounds = left < fewestLeft ? 0 : fruitlessRounds + 1;
    fewestLeft = Math.min(fewestLeft, left);
    if (fruitlessRounds >= patience - 2) depth.missed();
    if (fruitlessRounds < patience) return;
    const checks = ['the touch height', 'the calibration', suspect].filter(Boolean).join(', ');
    throw new Failure(
      'no-progress',
      `Taps are not registering; check ${checks} and that the stylus is grounded, then resume.`,
    );
  };
}
