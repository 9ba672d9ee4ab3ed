// Loopy's grids other than the square one.
import { clamp, type Mapping } from '../../../../contracts/messages/geometry.ts';
import { MAX_GRID_SIDE } from '../../../../contracts/pictures/grid-size.ts';
import { boundsOf } from '../../../../lib/geometry/polygons.ts';
import { badId, between, EDGE_MARKS, EMPTY, Failure } from '../../kit/index.ts';
import type { Edge, EdgeMark, GridSize, Point } from '../../kit/index.ts';
import { meshOf } from '../../rules/parts/mesh.ts';
import { halfOf, patchIn, PENROSE, PENROSE_TILE, reachOf, tilesNear } from './penrose.ts';
import { cellsOf, evenTriangles, PERIODIC } from './periodic.ts';

export const MOST_BLOCKS = 32;
export const MOST_CELLS = 2000;
const MARKS_IN_A_ROW = 100;

/** What a game ID says of its grid. */
export interface Plan {
  type: number;
  columns: number;
  rows: number;
  /** What stands before an underscore. */
  detail?: string;
}

/** Its rectangle is the least that holds all of its dots. A grid unit is near to one of the app's tiles. */
export interface Tiling extends GridSize {
  plan: Plan;
  /** The corners of each, in tiles from the top left. */
  cells: Point[][];
  /** As the app numbers them, and in grid units. */
  edges: Edge[];
  toGrid: Mapping;
  toTiles: Mapping;
}

/** In the app's coordinates. */
function laid({ type, columns, rows, detail }: Plan): { cells: Point[][]; tile: number } {
  const [periodic, penrose] = [PERIODIC[type], PENROSE[type]];
  if (!periodic && !penrose)
    throw new Failure('unsupported', `Loopy's grids t0 to t15 are supported, and this is t${type}.`);
  const [shorter, longer] = periodic?.least ?? [3, 3];
  if (Math.max(columns, rows) > MOST_BLOCKS)
    throw new Failure('too-large', `Loopy's grid t${type} is played up to ${MOST_BLOCKS}x${MOST_BLOCKS}.`);
  if (Math.min(columns, rows) < shorter || Math.max(columns, rows) < longer)
    throw badId(`Loopy's grid t${type} is at least ${shorter}x${longer}, but this one is ${columns}x${rows}.`);
  if (periodic) {
    if (type === 1 && detail === '0') return { cells: evenTriangles(columns, rows), tile: periodic.tile };
    if (detail !== undefined) throw badId(`Loopy's grid t${type} has no "${detail}_" before its clues.`);
    return { cells: cellsOf(periodic, columns, rows), tile: periodic.tile };
  }
  const [x = NaN, y = NaN, degrees = NaN] =
    /^G(-?\d+),(-?\d+),(\d+)$/
      .exec(detail ?? '')
      ?.slice(1)
      .map(Number) ?? [];
  const window = { columns, rows, middle: [x, y] as Point, tenths: degrees / 36 };
  const isValid = degrees % 36 === 0 && degrees < 360 && Math.hypot(x, y) <= reachOf(penrose!, window);
  const cells = isValid ? patchIn(window, tilesNear(penrose!, window, Math.hypot(...halfOf(window)))) : [];
  if (cells.length > 0) return { cells, tile: PENROSE_TILE };
  throw badId('A Penrose grid begins with a place in its tiling, such as "G-5303,1318,216_", and this does not.');
}

export function cellsInTiles(plan: Plan): Point[][] {
  const { cells, tile } = laid(plan);
  const [[left, top]] = boundsOf(cells.flat());
  return cells.map((cell) => cell.map(([x, y]) => [(x - left) / tile, (y - top) / tile]));
}

export function tilingOf(plan: Plan): Tiling {
  const cells = cellsInTiles(plan);
  if (cells.length > MOST_CELLS)
    throw new Failure('too-large', `Loopy's other grids have at most ${MOST_CELLS} cells.`);
  const [, [across, down]] = boundsOf(cells.flat());
  const [width, height] = [across, down].map((tiles) => clamp(Math.round(tiles), 2, MAX_GRID_SIDE)) as Point;
  const toGrid: Mapping = ([x, y]) => [(x * width) / across, (y * height) / down];
  const edges = meshOf(cells.map((cell) => cell.map(toGrid))).edges.map((edge) => ({
    ...edge,
    middle: between(...edge.ends, 0.5),
  }));
  return {
    plan,
    width,
    height,
    cells,
    edges,
    toGrid,
    toTiles: ([x, y]) => [(x * across) / width, (y * down) / height],
  };
}

/** Marks and solutions have a letter for each edge, in rows of a hundred. */
export const printMarks = (marks: string[]): string[] =>
  marks.join('').match(new RegExp(`.{1,${MARKS_IN_A_ROW}}`, 'g'))!;

export function parseMarks({ edges }: Tiling, rows = [EMPTY.repeat(edges.length)]): EdgeMark[] {
  const marks = [...rows.join('')] as EdgeMark[];
  if (marks.length === edges.length && marks.every((mark) => EDGE_MARKS.includes(mark))) return marks;
  throw new Failure(
    'bad-input',
    `Expected a mark for each of ${edges.length} edges, each one of "${EDGE_MARKS.join('')}".`,
  );
}
