import { badId, checkCellCount, EMPTY, parseMarks, rayFrom, splitId, stepsOrCells, toRows } from '../kit/index.ts';
import type { GridSize, Notation, Point } from '../kit/index.ts';

export const [BLANK, GEM, MINE, STOP, WALL, BALL] = ['b', 'g', 'm', 's', 'w', 'S'];
/** An ID's ball lies on a stop. A mark on it says that it lies on the bare floor instead, or has hit a mine. */
export const [ON_FLOOR, ON_MINE] = ['o', 'x'];

/** The ball rolls until a wall or a stop holds it, and must pass over every gem. The ID is the position. */
export interface Inertia extends GridSize {
  /** With what lies under the ball. */
  cells: string[];
  ball: number;
}

export function parseId(id: string, marks?: string[]): Inertia {
  const [size, letters] = splitId(id, /:([bgmswS]+)/, 'An Inertia', '3x2:Sbgmws');
  checkCellCount(letters!.length, size);
  const ball = letters!.indexOf(BALL);
  if (ball === -1 || ball !== letters!.lastIndexOf(BALL)) throw badId('The game ID must have one ball, S.');
  const mark = parseMarks(marks, size, [EMPTY, ON_FLOOR, ON_MINE])[ball]!;
  return { ...size, ball, cells: [...letters!].with(ball, { [ON_FLOOR]: BLANK, [ON_MINE]: MINE }[mark] ?? STOP) };
}

export const printId = ({ width, height, cells, ball }: Inertia): string =>
  `${width}x${height}:${cells.with(ball, BALL).join('')}`;

export function printMarks({ width, cells, ball }: Inertia): string[] {
  const mark = { [BLANK]: ON_FLOOR, [MINE]: ON_MINE }[cells[ball]!] ?? EMPTY;
  return toRows(
    cells.map((_, cell) => (cell === ball ? mark : EMPTY)),
    width,
  );
}

/** The cells that the ball passes, up to where it ends. None if a wall is in the way. */
export function rollFrom(puzzle: Inertia, from: number, way: Point): number[] {
  const ray = rayFrom(puzzle, from, way);
  const end = ray.findIndex((cell) => [WALL, STOP, MINE].includes(puzzle.cells[cell]!));
  return end === -1 ? ray : ray.slice(0, puzzle.cells[ray[end]!] === WALL ? end : end + 1);
}

export const afterRoll = (puzzle: Inertia, roll: number[]): Inertia => ({
  ...puzzle,
  ball: roll.at(-1)!,
  cells: puzzle.cells.map((thing, cell) => (thing === GEM && roll.includes(cell) ? BLANK : thing)),
});

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const things = puzzle.cells.with(puzzle.ball, BALL).map((thing) => (thing === BLANK ? null : thing));
    return stepsOrCells(puzzle, things, entered);
  },
  claims: /:\s*[bgmswS]{16,}\s*$/,
} satisfies Notation<Inertia>;
