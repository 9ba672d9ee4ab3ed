import { badId, cellsOf, centreOf, DIRECTIONS, EMPTY, rayFrom, splitId, toRows } from '../kit/index.ts';
import type { GridSize, Notation, Point } from '../kit/index.ts';
import { latticeIndex, latticeOf, NO_LINE } from '../rules/edges.ts';
import { parseRuns, printRuns } from '../rules/runs.ts';

/** What a player can put between two islands: so many bridges, or a note that there are none. */
export const SPAN_MARKS = [EMPTY, '1', '2', '3', '4', NO_LINE];
/** A player's mark on an island, which keeps its bridges from changing. */
export const LOCKED = 'L';

/** Straight bridges that do not cross join all of the islands, and each has as many as its number. */
export interface Bridges extends GridSize {
  /** In reading order. */
  islands: (number | null)[];
  /** Between any two islands. */
  most: number;
  allowsLoops: boolean;
}

/** Where bridges may go: from an island to the next on its right, or below it. */
export interface Span {
  ends: [number, number];
  step: Point;
  water: number[];
}

export function spansOf(puzzle: GridSize & { islands: unknown[] }): Span[] {
  return cellsOf(puzzle).flatMap((cell) =>
    DIRECTIONS.slice(0, puzzle.islands[cell] ? 2 : 0).flatMap((step): Span[] => {
      const ray = rayFrom(puzzle, cell, step);
      const length = ray.findIndex((next) => puzzle.islands[next]);
      return length < 0 ? [] : [{ ends: [cell, ray[length]!], step, water: ray.slice(0, length) }];
    }),
  );
}

/** Marks lie on the lattice of half cells: a span's on every edge that it crosses, and a lock on its island's centre. */
export const edgesAlong = (size: GridSize, { ends, step: [dx, dy], water }: Span): Point[] =>
  [ends[0], ...water].map((cell) => centreOf(size, cell)).map(([x, y]) => [x + dx / 2, y + dy / 2]);

export function markOn(size: GridSize, span: Span, rows?: string[]): string {
  const [x, y] = edgesAlong(size, span)[0]!;
  return rows?.[2 * y]?.[2 * x] ?? EMPTY;
}

export function printMarks(size: GridSize, spans: Span[], marks: string[], locked: number[] = []): string[] {
  const lattice = cellsOf(latticeOf(size)).map(() => EMPTY);
  spans.forEach((span, at) =>
    edgesAlong(size, span).forEach((edge) => (lattice[latticeIndex(size, edge)] = marks[at]!)),
  );
  for (const island of locked) lattice[latticeIndex(size, centreOf(size, island))] = LOCKED;
  return toRows(lattice, latticeOf(size).width);
}

export function parseId(id: string): Bridges {
  const form = /(?:i\d+)?(?:e\d+)?(?:m(\d+))?(l?)(?:d\d)?:([a-z1-9A-G]+)/;
  const [size, most = '2', noLoops, cells] = splitId(id, form, 'A Bridges', '7x7m2:2e2h1d3g3e4h1d2');
  if (!/^[1-4]$/.test(most)) throw badId('The most bridges between two islands are from 1 to 4.');
  const islands = parseRuns(cells!, size, /[1-9A-G]/).map((count) => (count ? parseInt(count, 17) : null));
  if (islands.filter(Boolean).length < 2) throw badId('There must be at least two islands.');
  if (spansOf({ ...size, islands }).some(({ water }) => water.length === 0)) throw badId('Two islands touch.');
  return { ...size, islands, most: Number(most), allowsLoops: !noLoops };
}

export function printId({ width, height, islands, most, allowsLoops }: Bridges): string {
  const cells = printRuns(islands.map((count) => count?.toString(17).toUpperCase() ?? null));
  return `${width}x${height}m${most}${allowsLoops ? '' : 'L'}:${cells}`;
}

export default {
  parseId,
  printId,
  draw: ({ width, height, islands }, entered) =>
    toRows(
      cellsOf({ width, height }).map(() => EMPTY),
      width,
    ).map((row, y) =>
      [...row].map((water, x) => {
        const [level, upright] = [entered?.[2 * y + 1]?.[2 * x], entered?.[2 * y]?.[2 * x + 1]].map(Number);
        return String(islands[y * width + x] ?? '─═≡≣'[level! - 1] ?? '│║⦀▥'[upright! - 1] ?? water);
      }),
    ),
  claims: /^\s*\d+x\d+(i\d+e\d+)?m[1-4]L?(d\d)?:[a-z1-9A-G]+\s*$/,
  isLoose: true,
} satisfies Notation<Bridges>;
