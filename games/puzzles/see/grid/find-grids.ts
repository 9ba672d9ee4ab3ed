import {
  between,
  distance,
  fitHomography,
  type Mapping,
  type Point,
  type Quad,
  rectangle,
} from '../../../../contracts/messages/geometry.ts';
import { type GridSize, MAX_GRID_SIDE } from '../../../../contracts/pictures/grid-size.ts';
import { quantile, range } from '../../../../lib/geometry/statistics.ts';
import { probe } from '../probe.ts';
import { findBlobs, type LineShade } from './blobs.ts';
import { Cells, type Theme } from './cells.ts';
import { fitExtent } from './extent.ts';
import type { Grid } from './lattice.ts';
import { linkBlobs } from './link-blobs.ts';
import { fitMesh } from './mesh.ts';
import { bordersIn, gridsWithin } from './outlined-grids.ts';
import type { Channel, Photo } from '../pixels/photo.ts';
import { ruledGrid } from './ruling.ts';
import { hasBlackMargin, hasLightInk } from './theme.ts';

export interface GridHints {
  corners?: Quad;
  size?: GridSize;
  /** Where it last was. */
  near?: Grid;
}

export interface GridKind {
  /** The surer sign of it. */
  first: 'cells' | 'outline';
  /** Bending takes bevels within dark cells for lines, and can then put a corner a third of a cell off. */
  hasBevels?: boolean;
}

/** Ways to look for lines, the likeliest first. Lines are light at night, and both in bevels; yellow ones are dark in blue. */
const LOOKS: { channel: Channel; depth: number; shrink: number; lines: LineShade }[] = [
  { channel: 'grey', lines: 'dark', depth: 7, shrink: 1 },
  { channel: 'grey', lines: 'both', depth: 4, shrink: 2 },
  { channel: 'grey', lines: 'light', depth: 7, shrink: 1 },
  { channel: 'blue', lines: 'light', depth: 10, shrink: 1 },
  { channel: 'blue', lines: 'dark', depth: 10, shrink: 2 },
  { channel: 'grey', lines: 'dark', depth: 16, shrink: 1 },
  { channel: 'grey', lines: 'dark', depth: 3, shrink: 1 },
  { channel: 'grey', lines: 'both', depth: 2, shrink: 2 },
];
/** The stricter measure sheds print that happens to line up with a newspaper's grid. */
const GAPS = [0.4, 0.15];
const USUAL_LOOKS = 3;
const GRIDS_PER_LOOK = 2;
const MAX_OUTLINED_GRIDS = 4;
const USUAL_SIZE = { width: 10, height: 10 };
const MIN_SIDE = 2;
const MIN_PITCH_PX = 10;

/** The grids in a picture, likeliest first. Each is looked for only when the one before it has been turned down. */
export function* findGrids(photo: Photo, hints: GridHints, { first, hasBevels }: GridKind): Generator<Cells> {
  if (hints.corners) {
    yield* gridsByOutline(photo, hints);
    return;
  }
  const seen: Cells[] = [];
  yield* hasBevels ? gridsByLastOutline(photo, hints) : gridsByLastLines(photo, hints, seen);
  const early = first === 'cells' ? USUAL_LOOKS : 0;
  yield* gridsByCells(photo, hints, LOOKS.slice(0, early), seen);
  yield* gridsByOutline(photo, hints);
  if (hasBevels) yield* gridsByLastLines(photo, hints, seen);
  yield* gridsByCells(photo, hints, LOOKS.slice(early), seen);
  yield* gridsByOutline(photo, hints, 'night');
}

/** Grids by their cells, which needs no border. */
function* gridsByCells(photo: Photo, { size }: GridHints, looks: typeof LOOKS, seen: Cells[]): Generator<Cells> {
  if (Math.min(photo.width, photo.height) < MIN_SIDE * MIN_PITCH_PX) return;
  for (const { channel, depth, shrink, lines } of looks) {
    const mat = photo.shrunk(shrink).mat(channel);
    for (const patchwork of linkBlobs(findBlobs(mat, lines, depth)).slice(0, GRIDS_PER_LOOK)) {
      const toPicture: Mapping = (point) => between([0, 0], patchwork.toPicture(point), shrink);
      const byDay = new Cells(photo, patchwork, toPicture);
      if (!isPlausible(byDay)) continue;
      probe?.patches.push(byDay);
      const isNight = lines === 'light' || (lines === 'both' && hasLightInk(byDay));
      const rough = byDay.inTheme(!isNight ? 'day' : channel === 'blue' ? 'night-in-blue' : 'night');
      for (const cells of gridsAround(rough, size, seen)) yield* byDayToo(cells);
    }
  }
}

function* gridsByLastLines(photo: Photo, { near }: GridHints, seen: Cells[]): Generator<Cells> {
  if (near) for (const cells of inLikelyThemes(cellsOf(photo, near))) yield* gridsAround(cells, near, seen);
}

/** Bends a rough grid onto its lines, and follows them to their ends. */
function* gridsAround(rough: Cells, size: GridSize | undefined, seen: Cells[]): Generator<Cells> {
  const bent = fitMesh(fitExtent(rough, GAPS[0]!), 9);
  if (!isEven(bent)) return;
  for (const gaps of GAPS) {
    const cells = fitExtent(bent, gaps);
    if (!isPlausible(cells) || !hasSize(cells, size) || seen.some((other) => coincide(cells, other))) continue;
    seen.push(cells);
    yield fitMesh(cells, 5);
  }
}

/** The grid whose border is still where it last was. */
function* gridsByLastOutline(photo: Photo, { near }: GridHints): Generator<Cells> {
  if (!near) return;
  const theme = hasBlackMargin(cellsOf(photo, near)) ? 'night' : 'day';
  const grey = darkOnLight(photo, theme);
  const [grid] = gridsWithin(grey, bordersIn(grey, near.corners), near);
  const cells = grid && cellsOf(photo, grid, theme);
  if (cells && coincide(cells, cellsOf(photo, near, theme))) yield cells;
}

/** Grids by their border, or within given corners. Tiles and keyboards are grids too; the readers tell them apart. */
function* gridsByOutline(photo: Photo, { corners, size }: GridHints, theme: Theme = 'day'): Generator<Cells> {
  const grey = darkOnLight(photo, theme);
  const borders = corners && size ? [] : bordersIn(grey, corners);
  // At night a grid lies on black, which is quicker to see than its lines.
  const likely = borders.filter(
    (border) => theme === 'day' || hasBlackMargin(cellsOf(photo, { corners: border, ...USUAL_SIZE }, theme)),
  );

  for (const grid of corners && size
    ? [{ corners, ...size }]
    : gridsWithin(grey, likely, size).slice(0, MAX_OUTLINED_GRIDS)) {
    const cells = cellsOf(photo, grid, theme);
    if (theme === 'day' || hasBlackMargin(cells)) yield cells;
    if (corners) for (const themed of inLikelyThemes(cells)) yield fitMesh(themed, 9);
  }
  const seen: Cells[] = [];
  for (const border of borders) {
    const grid = ruledGrid(grey, border);
    const cells = grid && cellsOf(photo, grid, theme);
    if (!cells || !hasSize(cells, size) || seen.some((other) => coincide(cells, other))) continue;
    seen.push(cells);
    yield fitMesh(cells, 5);
  }
}

/** Light lines are also found by day: bevels, and those between yellow cells. */
const byDayToo = (cells: Cells): Cells[] =>
  cells.isNight && !hasLightInk(cells) && !hasBlackMargin(cells) ? [cells.inTheme('day'), cells] : [cells];

const darkOnLight = (photo: Photo, theme: Theme) =>
  theme === 'day' ? photo.mat('grey') : photo.mat('grey').bitwiseNot();

const cellsOf = (photo: Photo, grid: Grid, theme: Theme = 'day') =>
  new Cells(photo, grid, fitHomography(rectangle(grid.width, grid.height), grid.corners), theme);

function inLikelyThemes(cells: Cells): Cells[] {
  const themes: Theme[] = hasBlackMargin(cells) || hasLightInk(cells) ? ['night', 'night-in-blue', 'day'] : ['day'];
  return themes.map((theme) => cells.inTheme(theme));
}

const isPlausible = ({ width, height, pitchPx }: Cells) =>
  Math.min(width, height) >= MIN_SIDE && Math.max(width, height) <= MAX_GRID_SIDE && pitchPx >= MIN_PITCH_PX;

/** A grid of the wrong pitch can be bent onto lines too, but only by making its cells unlike their neighbours. */
function isEven(cells: Cells): boolean {
  const unevenness = ([x, y]: Point, [dx, dy]: Point) => {
    const [before, here, after] = [-1, 0, 1].map((by) => cells.toPicture([x + by * dx, y + by * dy])) as [
      Point,
      Point,
      Point,
    ];
    return Math.abs(Math.log(distance(before, here) / distance(here, after)));
  };
  const vertices = range(cells.height - 1, 1).flatMap((y) => range(cells.width - 1, 1).map((x): Point => [x, y]));
  return (
    quantile(
      vertices.map((vertex) => Math.max(unevenness(vertex, [1, 0]), unevenness(vertex, [0, 1]))),
      0.75,
    ) < 0.16
  );
}

/** Either way up. */
const hasSize = ({ width, height, count }: Cells, size?: GridSize) =>
  !size || (count === size.width * size.height && [width, height].includes(size.width));

const coincide = (a: Cells, b: Cells) =>
  a.count === b.count &&
  a.theme === b.theme &&
  a.corners.every((corner, at) => distance(corner, b.corners[at]!) < 0.1 * a.pitchPx);
