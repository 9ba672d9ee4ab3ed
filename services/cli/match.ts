import { printPoint } from '../../contracts/gomoku/board.ts';
import type { Match } from '../../contracts/gomoku/match.ts';
import { gameOf, winningLine } from '../../contracts/gomoku/position.ts';
import { drawBoard } from './board-diagram.ts';

/** The last move is in brackets, a winning line in the heavy letters # and @, and the hint is a *. */
export function drawMatch(match: Match): string[] {
  if (!match.position) return [];
  const game = gameOf(match);
  const winning = winningLine(game).map((point) => [printPoint(point), game.outcome === 'black' ? '#' : '@'] as const);
  const last = match.moves.at(-1);
  return drawBoard(game, {
    ...(last && { [last]: '()' }),
    ...(match.hint && { [match.hint.move]: '*' }),
    ...Object.fromEntries(winning),
  });
}
