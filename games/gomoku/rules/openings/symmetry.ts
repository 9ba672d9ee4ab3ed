// Moves that are the same but for a turn or a reflection of the stones.
import { MAX_SIZE, type Point } from '../board.ts';
import type { Game } from '../game.ts';

/** Numbers the points so that no two steps across a board have the same length. */
const STRIDE = 2 * MAX_SIZE;

const TURNS: ((x: number, y: number) => [number, number])[] = [
  (x, y) => [x, y],
  (x, y) => [-x, y],
  (x, y) => [x, -y],
  (x, y) => [-x, -y],
  (x, y) => [y, x],
  (x, y) => [-y, x],
  (x, y) => [y, -x],
  (x, y) => [-y, -x],
];

/** The same for two moves that leave the same shape of stones. As in Renju's rules, the board's edges do not count. */
function shapeAfter(game: Game, point: Point): string {
  const stones = [...game.stones, { ...point, colour: game.toMove }];
  const shapes = TURNS.map((turn) => {
    const places = stones.map(({ column, row, colour }) => {
      const [x, y] = turn(column, row);
      return 2 * (STRIDE * x + y) + (colour === 'black' ? 0 : 1);
    });
    const first = 2 * Math.floor(Math.min(...places) / 2);
    return Int16Array.from(places, (place) => place - first)
      .sort()
      .join();
  });
  return shapes.sort()[0]!;
}

/** The first of each set of like moves. */
export function unlikeMoves(game: Game, points: readonly Point[]): Point[] {
  const shapes = points.map((point) => shapeAfter(game, point));
  return points.filter((_, index) => shapes.indexOf(shapes[index]!) === index);
}
