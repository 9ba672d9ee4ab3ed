import { parsePoint } from '../rules/formats/move-list.ts';
import { type Game, play, withTurn } from '../rules/game.ts';
import { gameOf } from '../rules/position.ts';
import type { Review } from '../schemas/coach.ts';

/** The position before each move, and the last. A record may hold passes, so each move names its colour. */
export function positionsOf({ moves, ...start }: Review): Game[] {
  const positions = [gameOf({ ...start, moves: [] })];
  for (const [index, { move }] of moves.entries()) {
    const next = play(positions[index]!, parsePoint(move));
    positions.push(withTurn(next, moves[index + 1]?.colour ?? next.toMove));
  }
  return positions;
}

export const afterLine = (game: Game, line: readonly string[]): Game => line.map(parsePoint).reduce(play, game);
