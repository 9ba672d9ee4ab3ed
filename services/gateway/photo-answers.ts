import { isFailure } from '../../contracts/failure.ts';
import { positionIn } from '../../contracts/gomoku/scene.ts';
import type { BoardAnswer, PhotoAnswer, PhotoQuery } from '../../contracts/operator.ts';
import type { Frame } from '../../contracts/scene.ts';
import {
  chooseMove,
  drawBoardOverlay,
  drawOverlay,
  readBoard,
  readFrame,
  settleScene,
  solvePuzzle,
} from '../../contracts/subjects.ts';
import type { Bus } from '../runtime/bus.ts';

const pathOf = ({ frame }: { frame: Frame }) => `/api/frames/${frame.id}`;

const isOtherGame = (error: unknown) => isFailure(error, 'no-grid', 'unknown-game');

/** An unnamed photo is taken for a puzzle, and then for a board. If it is neither, the first refusal stands. */
export async function answerPhoto(bus: Bus, frame: Frame, query: PhotoQuery): Promise<PhotoAnswer | BoardAnswer> {
  if (query.game === 'gomoku') return answerBoard(bus, frame, query);
  try {
    return await answerPuzzle(bus, frame, query.game);
  } catch (refusal) {
    if (query.game || !isOtherGame(refusal)) throw refusal;
    return answerBoard(bus, frame, query).catch((error: unknown) => {
      throw isOtherGame(error) ? refusal : error;
    });
  }
}

async function answerPuzzle(bus: Bus, frame: Frame, game?: PhotoAnswer['scene']['game']): Promise<PhotoAnswer> {
  const { scene } = await bus.call(settleScene, {}, await bus.call(readFrame, {}, { frame, hints: { game } }));
  const { decision } = await bus.call(solvePuzzle, {}, { puzzle: scene });
  return { scene, decision, overlay: pathOf(await bus.call(drawOverlay, {}, { frame, scene, decision })) };
}

async function answerBoard(bus: Bus, frame: Frame, { game, rule, toMove }: PhotoQuery): Promise<BoardAnswer> {
  const { board } = await bus.call(readBoard, {}, { frame, hints: { mayBePuzzle: !game } });
  const position = positionIn(board, toMove);
  const analysis = await bus.call(chooseMove, {}, { position, moves: [], size: board.size, rule });
  const overlay = pathOf(await bus.call(drawBoardOverlay, {}, { frame, board, advice: analysis }));
  return { scene: board, toMove: position.toMove, analysis, overlay };
}
