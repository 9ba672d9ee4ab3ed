// Programs from outside that choose the moves, or read the board.
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { boardQuestion, moveQuestion } from '../questions.ts';
import { emptyPoints, printPoint, SURE } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { pointsOf, type Seen } from '../rules/formats/reading.ts';
import { isLegal, play } from '../rules/game.ts';
import { gameOf, LETTERS, rowsOf } from '../rules/position.ts';
import type { Match } from '../schemas/match.ts';
import type { BoardScene } from '../schemas/scene.ts';
import type { GomokuTable } from './board-reader.ts';

/** The question for whoever is to move, and the rules that check its answer. */
export function moveAsked(played: Pick<Match, 'size' | 'rule' | 'position' | 'moves'>, budgetMs: number) {
  const game = gameOf(played);
  const { size, rule, toMove: colour } = game;
  const legal = emptyPoints(game).flatMap((point) => (isLegal(game, point) ? printPoint(point) : []));
  return {
    request: {
      size,
      rule,
      colour,
      rows: rowsOf(game),
      legal,
      position: played.position,
      moves: played.moves,
      budgetMs,
    },
    check: ({ move }: { move: string }) => play(game, parsePoint(move)),
  };
}

/** Undefined if no program thinks for the job. */
export async function chooseByProgram(table: GomokuTable): Promise<string | undefined> {
  const { match, programs } = table.job;
  if (!programs?.solver) return undefined;
  const { request, check } = moveAsked(match!, Math.min(match!.thinkMs, programs.answerMs));
  const { answer, ms } = (await table.consult(moveQuestion, request, { check }))!;
  const point = printPoint(parsePoint(answer.move));
  await table.record({ type: 'program-chose', point, program: programs.solver, ms });
  return point;
}

/** The lab's reading, with the doubts that the job's reader settles. */
export async function readByProgram(table: GomokuTable, frame: Frame, board: BoardScene): Promise<BoardScene> {
  const { size, corners } = board;
  const check = ({ rows }: { rows: string[] }) => withReading(board, rows);
  const answered = await table.consult(boardQuestion, { frame, size, corners }, { check });
  return answered ? check(answered.answer) : board;
}

/**
 * A program's word settles a doubtful point only as a stone, and only one that the lab takes for that stone too.
 * So it cannot have a stone set on another, or make a move that nobody played. Fails if it denies what is sure.
 */
export function withReading(board: BoardScene, rows: string[]): BoardScene {
  const { size, confidences, hidden = [] } = board;
  if (rows.length !== size || rows.some(({ length }) => length !== size)) {
    throw new Failure('illegal-move', `The board has ${size} rows of ${size} points.`);
  }
  const said = ({ point }: Seen) => rows[size - 1 - point.row]![point.column];
  const seen = pointsOf(board);
  const denied = seen.find((each) => each.isSure && said(each) !== LETTERS[each.reads]);
  if (denied) throw new Failure('wrong-reading', `The point ${denied.name} is ${denied.reads}.`);
  const isSettled = (each: Seen) =>
    each.reads !== 'empty' && said(each) === LETTERS[each.reads] && !hidden.includes(each.name);
  const settled = confidences.map((row, fromTop) =>
    row.map((confidence, column) =>
      isSettled(seen[fromTop * size + column]!) ? Math.max(confidence, SURE) : confidence,
    ),
  );
  return { ...board, confidences: settled, confidence: Math.min(...settled.flat()) };
}
