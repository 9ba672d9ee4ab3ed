import { Failure } from '../../../contracts/failure.ts';
import type { PuzzleName } from '../../../contracts/names.ts';
import type { Frame, Scene } from '../../../contracts/scene.ts';
import {
  type Inspection,
  READER_NAMES,
  type ReaderName,
  readerOf,
  type StageHints,
} from '../../../contracts/stages.ts';
import { readBoardIn } from '../gomoku/board/read-board.ts';
import { surveyPile } from '../pile-survey.ts';
import { readPicture } from '../read.ts';
import { readPile } from '../sticks/read.ts';
import { type AnyScene, Inspector, isBadRequest, isOtherGame } from './inspector.ts';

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
