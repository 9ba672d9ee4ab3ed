// Programs from outside that choose the moves, or read the board.
import { Failure } from '../../../contracts/messages/failure.ts';
import { boardQuestion, moveQuestion } from '../questions.ts';
import { emptyPoints, printPoint } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { pointsOf, type Seen } from '../rules/formats/reading.ts';
import { isLegal, play } from '../rules/game.ts';
import { gameOf, LETTERS, rowsOf } from '../rules/position.ts';
import type { Match } from '../schemas/match.ts';
import type { BoardView, GomokuTable } from './board-reader.ts';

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

/** Fails unless the job's reader, if it has one, sees what the lab is sure of. */
export async function confirmBoard(table: GomokuTable, { frame, scene }: BoardView): Promise<void> {
  const { size, corners } = scene;
  const seen = pointsOf(scene, table.job.match!.corrections);
  await table.consult(boardQuestion, { frame, size, corners }, { check: ({ rows }) => requireReading(seen, rows) });
}

export function requireReading(seen: Seen[], rows: string[]): void {
  const size = Math.sqrt(seen.length);
  if (rows.length !== size || rows.some(({ length }) => length !== size)) {
    throw new Failure('wrong-reading', `The board has ${size} rows of ${size} points.`);
  }
  const letters = rows.join('');
  const denied = seen.find(({ isSure, content }, at) => isSure && letters[at] !== LETTERS[content]);
  if (denied) throw new Failure('wrong-reading', `The point ${denied.name} is ${denied.content}.`);
}
