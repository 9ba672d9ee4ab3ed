// Tiles with wires, and walls between them, as Net and Netslide write them.
import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { checkCellCount, EMPTY, toRows } from '../grid.ts';
import { EDGES, type Sign, WALL } from '../signs.ts';
import { DOWN, drawArms, LEFT, RIGHT, UP } from './arms.ts';

export interface Wiring extends GridSize {
  /** Whether wires go on from each border to the opposite one. */
  wraps: boolean;
  /** Each is the sum of the sides that its wires lead to. */
  tiles: number[];
  /** For each cell: `RIGHT` and `DOWN`, where it has a wall there. Without wrapping, the border has none. */
  walls: number[];
}

export function parseWiring(size: GridSize, wraps: boolean, text: string): Wiring {
  const cells = text.match(/[^hv][hv]*/g)!;
  checkCellCount(cells.length, size);
  const walls = cells.map((cell) => (cell.includes('v') ? RIGHT : 0) + (cell.includes('h') ? DOWN : 0));
  return { ...size, wraps, tiles: cells.map((cell) => parseInt(cell[0]!, 16)), walls };
}

/** `options` follow the size. */
export function printWiring({ width, height, wraps, tiles, walls }: Wiring, options = ''): string {
  const wallsOf = (cell: number) => (walls[cell]! & RIGHT ? 'v' : '') + (walls[cell]! & DOWN ? 'h' : '');
  const cells = tiles.map((tile, cell) => tile.toString(16) + wallsOf(cell));
  return `${width}x${height}${wraps ? 'w' : ''}${options}:${cells.join('')}`;
}

/** As a solution. */
export const printTiles = ({ width }: GridSize, tiles: number[]): string[] =>
  toRows(
    tiles.map((tile) => tile.toString(16)),
    width,
  );

/** Where two cells meet. One on the border joins its cell to that at the opposite border. */
export interface Joint {
  cell: number;
  next: number;
  /** Of `cell`, and of `next`. */
  sides: [number, number];
  /** The middles of its edge: two, if it is on the border. */
  middles: Point[];
  isOpen: boolean;
}

/** The right and the lower one of each cell. */
export function jointsOf({ width, height, wraps, walls }: Omit<Wiring, 'tiles'>): Joint[] {
  return walls.flatMap((wall, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const joint = (next: number, sides: Joint['sides'], middle: Point, opposite: Point): Joint => {
      const middles = next > cell ? [middle] : [middle, opposite];
      return { cell, next, sides, middles, isOpen: !(wall & sides[0]) && (wraps || next > cell) };
    };
    return [
      joint(y * width + ((x + 1) % width), [RIGHT, LEFT], [x + 1, y + 0.5], [0, y + 0.5]),
      joint(((y + 1) % height) * width + x, [DOWN, UP], [x + 0.5, y + 1], [x + 0.5, 0]),
    ];
  });
}

/** For each edge, whether it is barred. */
export function barriersOf(wiring: Wiring): Sign[] {
  const barred = new Set(jointsOf(wiring).flatMap(({ middles, isOpen }) => (isOpen ? [] : middles.map(String))));
  return EDGES(wiring).map((middle) => (barred.has(String(middle)) ? WALL : EMPTY));
}

/** Rows of texts, in which every other row and column is for the walls. A solution's tiles replace the puzzle's. */
export function drawWiring(wiring: Wiring, entered?: string[]): string[][] {
  const { width, height } = wiring;
  const digits = entered?.join('') ?? '';
  const tiles = wiring.tiles.map((tile, cell) => parseInt(digits[cell]!, 16) || tile);
  const rows = Array.from({ length: 2 * height + 1 }, () => Array<string>(2 * width + 1).fill(' '));
  for (const { cell, next, sides, middles, isOpen } of jointsOf(wiring)) {
    const isWired = tiles[cell]! & sides[0] && tiles[next]! & sides[1];
    const [wire, wall] = sides[0] === RIGHT ? '─║' : '│═';
    for (const [x, y] of middles) rows[2 * y]![2 * x] = isOpen ? (isWired ? wire! : ' ') : wall!;
    rows[2 * Math.floor(cell / width) + 1]![2 * (cell % width) + 1] = tiles[cell] ? drawArms(tiles[cell]) : ' ';
  }
  return rows;
}
