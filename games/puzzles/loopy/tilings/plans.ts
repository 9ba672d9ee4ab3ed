// Which grids a web of lines may be. Its middle tells the tiling, and the number of its holes the size.
import { centroid } from '../../../../contracts/messages/geometry.ts';
import { quantile } from '../../../../lib/geometry/statistics.ts';
import { type Fit, Pattern, type Seed, seedsIn } from '../../../../lib/imaging/figures/pattern.ts';
import type { Hole } from '../../../../lib/imaging/figures/sheet.ts';
import { type Point, range } from '../../kit/index.ts';
import { PENROSE, PENROSE_TILE } from './penrose.ts';
import { PERIODIC } from './periodic.ts';
import { cellsInTiles, MOST_BLOCKS, type Plan } from './tiling.ts';
import { allTiles, USUAL_SIDE, windowsOn } from './windows.ts';

const MOST_SEEDS = 3;
/** A line that is crossed out may be too faint to part two cells. But many places in a tiling are half alike. */
const MISS_RATE = { grid: 0.5, tiling: 0.25, penrose: 0.06 };
/** In cells: how far from the middle of a grid the middle hole may be, and how far a tiling goes before it repeats. */
const [OFF_MIDDLE, PERIOD] = [2, 3.2];
const SAMPLE = { holes: 30, cells: 400 };
/** Of the number of holes: how many cells a grid may have. */
const CELLS = { least: 0.9, most: 1.15 };
const [MOST_SIZES, MOST_OBLONG] = [6, 4];
/** A tiling has so many sizes of cell at most. Their holes spread by this factor, and this share may be odd. */
const SIZES = { most: 4, spread: 1.5, odd: 0.12, sampled: 150 };
/** Penrose's two tiles differ in area by the golden ratio, and their holes by a little more. */
const PENROSE_AREAS = { least: 1.45, most: 2.3 };

const nearMiddle = (pattern: Pattern, reach: number) =>
  pattern.near(centroid(pattern.cells.map(({ centre }) => centre)), reach);

/** The ways in which a grid's cells explain a web best. */
export function fitsOf(cells: Point[][], web: Hole[]): Fit[] {
  const pattern = new Pattern(cells);
  for (const seed of seedsIn(web, MOST_SEEDS)) {
    const fits = nearMiddle(pattern, OFF_MIDDLE).flatMap((cell) => [...pattern.fits(seed, cell, MISS_RATE.grid)]);
    const most = Math.max(...fits.map(({ holes }) => holes.size));
    if (fits.length > 0) return fits.filter(({ holes }) => holes.size >= 0.97 * most);
  }
  return [];
}

export function* plansFor(web: Hole[]): Generator<Plan> {
  const areas = web.map(({ area }) => area);
  if (!hasFewSizes(areas, SIZES.most)) return;
  const seeds = [...seedsIn(web, MOST_SEEDS)];
  for (const type of Object.keys(PERIODIC).map(Number)) if (mayBe(type, seeds)) yield* sizesOf(type, web.length);
  const ratio = quantile(areas, 0.75) / quantile(areas, 0.2);
  if (!seeds[0] || !hasFewSizes(areas, 2) || ratio < PENROSE_AREAS.least || ratio > PENROSE_AREAS.most) return;
  for (const type of Object.keys(PENROSE).map(Number)) yield* penrosePlans(type, seeds[0]);
}

/** This is quick, and spares the search on a heap of things that merely cross. */
function hasFewSizes(areas: number[], sizes: number): boolean {
  const some = areas.filter((_, at) => at % Math.ceil(areas.length / SIZES.sampled) === 0);
  let left = some;
  for (let size = 0; size < sizes; size++) {
    const without = (least: number) => left.filter((area) => area < least || area > SIZES.spread * least);
    left = left.map(without).reduce((fewest, rest) => (rest.length < fewest.length ? rest : fewest), left);
  }
  return left.length <= SIZES.odd * some.length;
}

const planOf = (type: number, columns: number, rows = columns): Plan => ({
  type,
  columns,
  rows,
  detail: type === 1 ? '0' : undefined,
});

const cellsInBlock = (type: number) => cellsInTiles(planOf(type, 6)).length / 36;

const samples = new Map<number, Pattern>();

function mayBe(type: number, seeds: Seed[]): boolean {
  const pattern =
    samples.get(type) ??
    new Pattern(cellsInTiles(planOf(type, Math.ceil(Math.sqrt(SAMPLE.cells / cellsInBlock(type))))));
  samples.set(type, pattern);
  const starts = nearMiddle(pattern, PERIOD);
  return seeds.some(({ corners, holes }) =>
    starts.some(
      (cell) => !pattern.fits({ corners, holes: holes.slice(0, SAMPLE.holes) }, cell, MISS_RATE.tiling).next().done,
    ),
  );
}

function sizesOf(type: number, holes: number): Plan[] {
  const [[shorter, longer], perBlock] = [PERIODIC[type]!.least, cellsInBlock(type)];
  const sides = range(MOST_BLOCKS - shorter + 1, shorter);
  return sides
    .flatMap((columns) => sides.map((rows) => planOf(type, columns, rows)))
    .filter(({ columns, rows }) => {
      const [short, long] = [Math.min(columns, rows), Math.max(columns, rows)];
      const isNear = (short - 1) * (long - 1) * perBlock <= holes && holes <= (short + 1) * (long + 1) * perBlock;
      return isNear && long >= longer && long <= MOST_OBLONG * short;
    })
    .map((plan) => ({ plan, share: cellsInTiles(plan).length / holes }))
    .filter(({ share }) => share > CELLS.least && share < CELLS.most)
    .sort((a, b) => Math.abs(a.share - 1) - Math.abs(b.share - 1))
    .slice(0, MOST_SIZES)
    .map(({ plan }) => plan);
}

function* penrosePlans(type: number, seed: Seed): Generator<Plan> {
  const kind = PENROSE[type]!;
  const side = Math.max(USUAL_SIDE, Math.ceil((Math.sqrt(seed.holes.length) * kind.side) / PENROSE_TILE) - 2);
  const tiles = allTiles(kind, { columns: side, rows: side });
  const pattern = new Pattern(tiles);
  for (const cell of range(tiles.length)) {
    const [fit] = pattern.fits(seed, cell, MISS_RATE.penrose);
    if (!fit) continue;
    const patch = [...fit.holes.keys()].map((one) => tiles[one]!);
    // A digit that touches two sides splits its cell's hole.
    const whole = [...fit.holes.values()];
    const splinters = seed.holes.reduce((sum, hole) => sum + (whole.includes(hole) ? 0 : hole.area), 0);
    const split = Math.round(
      splinters /
        quantile(
          whole.map(({ area }) => area),
          0.05,
        ),
    );
    for (const { columns, rows, middle, tenths } of windowsOn(kind, patch, patch.length + split))
      yield { type, columns, rows, detail: `G${middle.join()},${36 * tenths}` };
    return;
  }
}
