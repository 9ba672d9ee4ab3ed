import type { PhotoQuery } from '../../contracts/lab/operator.ts';
import { isFailure } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { BoardAnswer } from '../../games/gomoku/schemas/answers.ts';
import { positionIn } from '../../games/gomoku/schemas/scene.ts';
import { chooseMove, drawBoardOverlay, readBoard } from '../../games/gomoku/subjects.ts';
import { readPuzzle } from '../../games/puzzles/reading.ts';
import type { PhotoAnswer } from '../../games/puzzles/schemas/answers.ts';
import type { Hints } from '../../games/puzzles/schemas/scene.ts';
import { drawOverlay, solvePuzzle } from '../../games/puzzles/subjects.ts';
import { printDot } from '../../games/sticks/rules/dot.ts';
import type { PileAnswer, PlannedPile } from '../../games/sticks/schemas/answers.ts';
import type { PileScene } from '../../games/sticks/schemas/scene.ts';
import { drawSticksOverlay, planSticks, readSticks } from '../../games/sticks/subjects.ts';
import { type Asker, ask } from '../../lib/http/heavy-work.ts';

const pathOf = ({ frame }: { frame: Frame }) => `/api/frames/${frame.id}`;

const isOtherGame = (error: unknown) => isFailure(error, 'no-grid', 'unknown-game');

type Answer = PhotoAnswer | BoardAnswer | PileAnswer;

/** An unnamed photo is taken for a puzzle, a board and a pile in turn. If it is none, the first refusal stands. */
export async function answerPhoto(asker: Asker, frame: Frame, query: PhotoQuery): Promise<Answer> {
  if (query.game === 'gomoku') return answerBoard(asker, frame, query);
  if (query.game === 'sticks') return answerPile(asker, frame, true);
  try {
    return await answerPuzzle(asker, frame, { game: query.game });
  } catch (refusal) {
    if (query.game || !isOtherGame(refusal)) throw refusal;
    for (const answer of [() => answerBoard(asker, frame, query), () => answerPile(asker, frame, false)]) {
      try {
        return await answer();
      } catch (error) {
        if (!isOtherGame(error)) throw error;
      }
    }
    throw refusal;
  }
}

export async function answerPuzzle(asker: Asker, frame: Frame, hints: Hints): Promise<PhotoAnswer> {
  const scene = await readPuzzle(asker, frame, hints);
  const { decision } = await ask(asker, solvePuzzle, { puzzle: scene });
  return { frame, scene, decision, overlay: pathOf(await ask(asker, drawOverlay, { frame, scene, decision })) };
}

async function answerBoard(asker: Asker, frame: Frame, { game, rule, toMove }: PhotoQuery): Promise<BoardAnswer> {
  const { board } = await ask(asker, readBoard, { frame, hints: { mayBePuzzle: !game } });
  const position = positionIn(board, toMove);
  const analysis = await ask(asker, chooseMove, { position, moves: [], size: board.size, rule });
  const overlay = pathOf(await ask(asker, drawBoardOverlay, { frame, board, advice: analysis }));
  return { scene: board, toMove: position.toMove, analysis, overlay };
}

async function answerPile(asker: Asker, frame: Frame, expected: boolean): Promise<PileAnswer> {
  const { pile } = await ask(asker, readSticks, { frame, expected });
  const answer = await planned(asker, pile);
  const overlay = pathOf(await ask(asker, drawSticksOverlay, { frame, pile, plan: answer.plan }));
  return { ...answer, photo: pathOf({ frame }), overlay };
}

export async function planned(asker: Asker, scene: PileScene): Promise<PlannedPile> {
  const { plan } = await ask(asker, planSticks, { pile: scene });
  return { scene, plan, dot: printDot(scene, plan) };
}
