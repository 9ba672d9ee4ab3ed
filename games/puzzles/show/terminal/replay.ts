import type { PuzzleEvent, PuzzleJob } from '../../schemas/journal.ts';
import { isDeepStrictEqual } from 'node:util';
import { count } from '../../../../contracts/jobs/narration.ts';
import { isFailure } from '../../../../contracts/messages/failure.ts';
import {
  changedCells,
  checkRefusal,
  cornerShift,
  listed,
  type Replayer,
  SAME,
  SEARCH_MS,
  varies,
  type Verdict,
  verdictOn,
} from '../../../../lib/terminal/replay-checks.ts';
import { habitsOf } from '../../play/habits.ts';
import { cellName } from '../../rules/grid.ts';
import { PuzzleName } from '../../schemas/names.ts';
import type { Decision, Scene } from '../../schemas/scene.ts';
import { readPicture } from '../../see/read.ts';
import { settle } from '../../think/settle.ts';
import { solve } from '../../think/solve.ts';

export default ((event, before) => {
  if (event.type === 'seen') return [{ of: 'vision', run: (picture) => checkScene(picture, event.scene, before) }];
  if (event.type === 'decided' && before.scene) {
    return [{ of: 'solver', run: () => compareDecisions(event.decision, solve(before.scene!, SEARCH_MS)) }];
  }
  return checkRefusal(event, async (picture) => (await read(picture, before)).id);
}) satisfies Replayer<PuzzleEvent, PuzzleJob>;

/** With what the job knew by then. */
async function read(picture: Buffer, { game, scene }: PuzzleJob): Promise<Scene> {
  const hints = scene ? habitsOf(scene.game).hints(scene) : { game: PuzzleName.parse(game) };
  const seen = await readPicture(picture, hints);
  return 'id' in hints && hints.id ? seen : settle(seen, SEARCH_MS);
}

async function checkScene(picture: Buffer, then: Scene, before: PuzzleJob): Promise<Verdict> {
  try {
    return compareScenes(then, await read(picture, before));
  } catch (error) {
    // Only a person's corrections put a scene into a paused job.
    if (before.state === 'paused' && isFailure(error, 'unsure'))
      return varies('It still needs a person to correct it.');
    throw error;
  }
}

const nameOf = (column: number, row: number) => cellName([column, row]);

function compareScenes(then: Scene, now: Scene): Verdict {
  if (then.id !== now.id) return verdictOn(`The puzzle was ${then.id}, and is now ${now.id}.`);
  const marks = changedCells(then.marks ?? [], now.marks ?? [], nameOf);
  return verdictOn(marks.length > 0 && `Marks: ${listed(marks)}.`, cornerShift(then.corners, now.corners, then.width));
}

function compareDecisions(then: Decision, now: Decision): Verdict {
  const cells = changedCells(then.solution, now.solution, nameOf);
  if (cells.length > 0) return verdictOn(`Solution: ${listed(cells)}.`);
  const [was, is] = [then, now].map(({ gestures, anyOrder }) => {
    const texts = gestures.map((gesture) => JSON.stringify(gesture, ['type', 'x', 'y', 'path', 'key']));
    return anyOrder ? texts.sort() : texts;
  }) as [string[], string[]];
  if (isDeepStrictEqual(was, is)) return SAME;
  const detail = `It took ${count(was.length, 'gesture')}, and now takes ${is.length}${was.length === is.length ? ' others' : ''}.`;
  return was.length === 0 || is.length === 0 ? verdictOn(detail) : varies(detail);
}
