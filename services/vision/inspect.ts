import { Failure } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import {
  type Inspection,
  READER_NAMES,
  type ReaderName,
  readerOf,
  type StageHints,
} from '../../contracts/pictures/stages.ts';
import { readBoardIn } from '../../games/gomoku/see/board/read-board.ts';
import type { PuzzleName } from '../../games/puzzles/schemas/names.ts';
import type { Scene } from '../../games/puzzles/schemas/scene.ts';
import { readPicture } from '../../games/puzzles/see/read.ts';
import { readPile } from '../../games/sticks/see/read.ts';
import { surveyPile } from '../../games/sticks/see/survey.ts';
import { type AnyScene, Inspector, isBadRequest, isOtherGame } from '../../lib/imaging/stages/inspector.ts';

const READ: Record<ReaderName, (bytes: Buffer, hints: StageHints) => Promise<AnyScene>> = {
  puzzle: (bytes, { game, id, size, corners }) =>
    readPicture(bytes, { game: game as PuzzleName | undefined, id, size, corners }),
  board: (bytes, { game, size, corners, inSquares }) =>
    readBoardIn(bytes, { size: size?.width, corners, inSquares, mayBePuzzle: !game }),
  async sticks(bytes, { game, corners }) {
    const pile = await (game && corners ? surveyPile(bytes, corners) : readPile(bytes, { expected: !!game }));
    if (!pile) throw new Failure('unknown-game', 'Nothing lies within those corners.');
    return pile;
  },
};

/** Reads a picture, and stores one of each stage. A picture that cannot be read is a result, and not a failure. */
export async function inspect(
  bytes: Buffer,
  hints: StageHints,
  store: (jpeg: Buffer) => Promise<Frame>,
): Promise<Omit<Inspection, 'frame'>> {
  const inspector = new Inspector(bytes);
  let scene: Scene | undefined;
  for (const reader of hints.game ? [readerOf(hints.game)] : READER_NAMES) {
    try {
      const read = await inspector.watch(
        reader,
        () => READ[reader](bytes, hints),
        (result) => result,
      );
      if ('id' in read) scene = read;
      break;
    } catch (error) {
      if (isBadRequest(error)) throw error;
      if (!isOtherGame(error)) break;
    }
  }
  const attempts = (await inspector.draw()).map(async ({ stages, ...attempt }) => {
    const stored = stages.map(async ({ picture, ...stage }) => ({
      ...stage,
      frame: picture && (await store(await picture.jpeg({ quality: 85, optimiseCoding: false }).toBuffer())),
    }));
    return { ...attempt, stages: await Promise.all(stored) };
  });
  return { attempts: await Promise.all(attempts), scene };
}
