import type { Outcome } from '../../../contracts/jobs/job.ts';
import { distance } from '../../../contracts/messages/geometry.ts';
import type { Reader } from '../../../lib/table/table.ts';
import { mayPassInTime } from '../../../lib/table/watch.ts';
import type { Scene } from '../schemas/scene.ts';
import { habitsOf } from './habits.ts';
import { hintsFor, lookUnlessComplete, recordSight, think } from './play-puzzle.ts';
import { readPuzzle } from './reading.ts';
import { type PuzzleTable, Screen, type View } from './screen.ts';
import { isLastTouch, requestFor, visitsOf } from './tap-plan.ts';

/** In cells. */
const SHIFT_WORTH_TELLING = 0.25;

/** On a manual rig: asks for one tap at a time, and sees what was really done. A wrong tap is simply more to do. */
export async function guidePerson(table: PuzzleTable): Promise<Outcome> {
  for (let view = (await lookUnlessComplete(table, hintsFor(table.job)))!; ;) {
    const left = visitsOf((await think(table, view.scene)).gestures);
    const [next] = left;
    if (!next) return 'solved';
    const screen = new Screen(
      table,
      view,
      isLastTouch(left) ? { ...next, inGrid: habitsOf(view.scene.game).showsAt(next, view.scene) } : undefined,
    );
    await table.touch([{ at: next.inGrid, purpose: requestFor(next, view.scene) }], screen);

    const { scene, ...picture } = await table.untilChanged(readerAfter(table, view, screen), view);
    if (!scene) return 'solved';
    const gestures = changesBetween(view.scene, scene);
    if (gestures > 0) await table.record({ type: 'acted', gestures });
    await recordSight(table, { frame: picture.frame, scene });
    view = { ...picture, scene };
  }
}

/** It reads no scene once the completion dialog has followed the last touch. */
const readerAfter = (table: PuzzleTable, { scene }: View, screen: Screen): Reader<Scene | undefined> => ({
  read: (picture) =>
    readPuzzle(table.call, picture.frame, hintsFor({ ...table.job, scene })).catch(async (error: unknown) => {
      if (mayPassInTime(error) && (await screen.showsCompletion(picture))) return undefined;
      throw error;
    }),
  isSame: (one, other) => (one && other ? changesBetween(one, other) === 0 && !hasShifted(one, other) : one === other),
});

const changesBetween = (before: Scene, { id, marks = [] }: Scene): number =>
  id !== before.id ? 1 : [...marks.join('')].filter((mark, at) => mark !== before.marks?.join('')[at]).length;

function hasShifted({ corners, width }: Scene, after: Scene): boolean {
  const cellPx = distance(corners[0], corners[1]) / width;
  return after.corners.some((corner, at) => distance(corner, corners[at]!) > SHIFT_WORTH_TELLING * cellPx);
}
