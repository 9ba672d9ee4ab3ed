import type { Job, Outcome } from '../../../contracts/jobs/job.ts';
import { distance, fitHomography, type Point, rectangle, rounded } from '../../../contracts/messages/geometry.ts';
import { mayPass, type Robot, type View } from '../../../lib/table/robot.ts';
import { PuzzleName } from '../schemas/names.ts';
import { habitsOf } from './habits.ts';
import { ScreenWatch } from './screen-watch.ts';
import { isLastTouch, placeName, type Spot, visitsOf } from './tap-plan.ts';

const GLANCE_MS = 300;
/** A hand is in the way for a moment; after this long, something else is wrong. */
const BLIND_PATIENCE_MS = 60_000;
/** In cells. */
const SHIFT_WORTH_TELLING = 0.25;

/** On a manual rig: asks for one tap at a time, and sees what was really done. A wrong tap is simply more to do. */
export async function guidePerson(robot: Robot, { game, scene: lastSeen }: Job): Promise<Outcome> {
  let view = await robot.look(lastSeen ? habitsOf(lastSeen.game).hints(lastSeen) : { game: PuzzleName.parse(game) });
  for (;;) {
    const { scene } = view;
    const left = visitsOf((await robot.think(scene)).gestures);
    const [next] = left;
    if (!next) return 'solved';
    const at = fitHomography(rectangle(scene.width, scene.height), scene.corners)(next.inGrid);
    const times = next.taps === 1 ? 'once' : next.taps === 2 ? 'twice' : `${next.taps} times`;
    const instruction = next.isLong
      ? `Press and hold ${placeName(next.inGrid)}.`
      : next.key
        ? `Enter ${next.key} in ${placeName(next.inGrid)}.`
        : `Tap ${placeName(next.inGrid)} ${times}.`;
    await robot.record({ type: 'asked', instruction, at: at.map((px) => rounded(px, 1)) as Point });
    const changed = await nextChange(robot, view, isLastTouch(left) ? next : undefined);
    if (!changed) return 'solved';
    view = changed;
  }
}

/** Undefined if the completion dialog has followed the `last` touch. */
async function nextChange(robot: Robot, seen: View, last?: Spot): Promise<View | undefined> {
  const before = seen.scene;
  const cellPx = distance(before.corners[0], before.corners[1]) / before.width;
  for (let lastRead = performance.now(); ;) {
    await robot.wait(GLANCE_MS);
    const view = await robot.glance(habitsOf(before.game).hints(before)).catch((error: unknown) => {
      if (!mayPass(error) || performance.now() - lastRead > BLIND_PATIENCE_MS) throw error;
    });
    if (!view && (await new ScreenWatch(robot, seen, last).showsCompletion())) return undefined;
    if (!view) continue;
    lastRead = performance.now();
    const { id, marks = [], corners } = view.scene;
    const hasShifted = corners.some(
      (corner, at) => distance(corner, before.corners[at]!) > SHIFT_WORTH_TELLING * cellPx,
    );
    const changed =
      id !== before.id ? 1 : [...marks.join('')].filter((mark, at) => mark !== before.marks?.join('')[at]).length;
    if (changed === 0 && !hasShifted) continue;
    if (changed > 0) await robot.record({ type: 'acted', gestures: changed });
    await robot.remember(view);
    return view;
  }
}
