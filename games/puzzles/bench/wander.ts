import type { Random } from '../../../lib/geometry/random.ts';

/**
 * A game of moves after this share of a random player's game, which ends when `movesIn` finds none, or after `most`.
 * Each move is as a saved game writes it, with what it leads to.
 */
export function wander<Position>(
  start: Position,
  movesIn: (position: Position) => [move: string, after: () => Position][],
  { share, most = Infinity }: { share: number; most?: number },
  random: Random,
): { moves: string[]; position: Position } {
  const [positions, moves] = [[start], [] as string[]];
  for (let options = movesIn(start); options.length > 0 && moves.length < most; options = movesIn(positions.at(-1)!)) {
    const [move, after] = options[Math.floor(random.next() * options.length)]!;
    moves.push(move);
    positions.push(after());
  }
  const made = Math.round(share * moves.length);
  return { moves: moves.slice(0, made), position: positions[made]! };
}
