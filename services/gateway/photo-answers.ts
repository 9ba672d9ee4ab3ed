import { isFailure } from '../../contracts/failure.ts';
import { positionIn } from '../../contracts/gomoku/scene.ts';
import type { BoardAnswer, PhotoAnswer, PhotoQuery, PileAnswer, PlannedPile } from '../../contracts/operator.ts';
import type { Frame, Hints } from '../../contracts/scene.ts';
import { printDot } from '../../contracts/sticks/dot.ts';
import type { PileScene } from '../../contracts/sticks/scene.ts';
import {
  chooseMove,
  drawBoardOverlay,
  drawOverlay,
  drawSticksOverlay,
  planSticks,
  readBoard,
  readSticks,
  solvePuzzle,
} from '../../contracts/subjects.ts';
import type { Bus } from '../runtime/bus.ts';
import { readPuzzle } from '../runtime/puzzle-reading.ts';

const pathOf = ({ frame }: { frame: Frame }) => `/api/frames/${frame.id}`;

const isOtherGame = (error: unknown) => isFailure(error, 'no-grid', 'unknown-game');

type Answer = PhotoAnswer | BoardAnswer | PileAnswer;

/** An unnamed photo is taken for a puzzle, a board and a pile in turn. If it is none, the first refusal stands. */
export async function answerPhoto(bus: Bus, frame: Frame, query: PhotoQuery): Promise<Answer> {
  if (query.game === 'gomoku') return answerBoard(bus, frame, query);
  if (query.game === 'sticks') return answerPile(bus, frame, true);
  try {
    return await answerPuzzle(bus, frame, { game: query.game });
  } catch (refusal) {
    if (query.game || !isOtherGame(refusal)) throw refusal;
    for (const answer of [() => answerBoard(bus, frame, query), () => answerPile(bus, frame, false)]) {
      try {
        return await answer();
      } catch (error) {
        if (!isOtherGame(error)) throw error;
      }
    }
    throw refusal;
  }
}

export async function answerPuzzle(bus: Bus, frame: Frame, hints: Hints): Promise<PhotoAnswer> {
  const scene = await readPuzzle({ bus }, frame, hints);
  const { decision } = await bus.call(solvePuzzle, {}, { puzzle: scene });
  return { frame, scene, decision, overlay: pathOf(await bus.call(drawOverlay, {}, { frame, scene, decision })) };
}

async function answerBoard(bus: Bus, frame: Frame, { game, rule, toMove }: PhotoQuery): Promise<BoardAnswer> {
  const { board } = await bus.call(readBoard, {}, { frame, hints: { mayBePuzzle: !game } });
  const position = positionIn(board, toMove);
  const analysis = await bus.call(chooseMove, {}, { position, moves: [], size: board.size, rule });
  const overlay = pathOf(await bus.call(drawBoardOverlay, {}, { frame, board, advice: analysis }));
  return { scene: board, toMove: position.toMove, analysis, overlay };
}

async function answerPile(bus: Bus, frame: Frame, expected: boolean): Promise<PileAnswer> {
  const { pile } = await bus.call(readSticks, {}, { frame, expected });
  const answer = await planned(bus, pile);
  const overlay = pathOf(await bus.call(drawSticksOverlay, {}, { frame, pile, plan: answer.plan }));
  return { ...answer, photo: pathOf({ frame }), overlay };
}

export async function planned(bus: Bus, scene: PileScene): Promise<PlannedPile> {
  const { plan } = await bus.call(planSticks, {}, { pile: scene });
  return { scene, plan, dot: printDot(scene, plan) };
}
