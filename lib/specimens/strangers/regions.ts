import type { Point } from '../../../contracts/messages/geometry.ts';
import { shuffled } from '../../geometry/random.ts';
import { range } from '../../geometry/statistics.ts';
import { plus } from '../../geometry/vectors.ts';
import { line } from '../brush.ts';
import { css, mixed, vivid } from '../colours.ts';
import { type Sheet, tile } from './sheet.ts';

const STEPS: Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Paths from cell to cell that share none. */
export function anyWalks({ cells, dice }: Sheet, count: number, longest: number): Point[][] {
  const free = new Set(cells.map(String));
  return shuffled(cells, dice)
    .slice(0, count)
    .flatMap((start) => {
      const walk: Point[] = [];
      let heading = dice.pick(STEPS);
      for (let at: Point | undefined = start; at && walk.length < longest && free.delete(String(at));) {
        const here: Point = at;
        walk.push(here);
        const ways = [...(dice.chance(0.6) ? [heading] : []), ...shuffled(STEPS, dice)];
        const way = ways.find((step) => free.has(String(plus(here, step))));
        at = way && plus(here, (heading = way));
      }
      return walk.length > 1 ? [walk] : [];
    });
}

/** Says which region a cell is in; outside the grid, none. */
export type Regions = (cell: Point) => number | undefined;

export function anyRegions({ cells, dice }: Sheet, meanSize: number): Regions {
  const seeds = shuffled(cells, dice).slice(0, Math.max(3, cells.length / meanSize));
  const regions = new Map(seeds.map((cell, region) => [String(cell), region]));
  while (regions.size < cells.length) {
    for (const cell of shuffled(cells, dice)) {
      const beside = regions.get(String(plus(cell, dice.pick(STEPS))));
      if (beside !== undefined && !regions.has(String(cell))) regions.set(String(cell), beside);
    }
  }
  return (cell) => regions.get(String(cell));
}

export function colourRegions(sheet: Sheet, regionOf: Regions): void {
  const { dice, paper, cells } = sheet;
  const strength = dice.between(0.25, 0.9);
  const colours = range(dice.whole(4, 12)).map(() => mixed(paper, vivid(dice), strength));
  for (const cell of cells) tile(sheet, cell, colours[regionOf(cell)! % colours.length]!);
}

/** With an `inset`, each region has an outline of its own inside its cells. */
export function outlineRegions({ brush, cells, ink }: Sheet, regionOf: Regions, weight: number, inset = 0): void {
  for (const [x, y] of cells) {
    for (const [across, down] of inset ? STEPS : STEPS.slice(0, 2)) {
      if (regionOf([x, y]) === regionOf([x + across, y + down])) continue;
      const reach = 0.5 - inset;
      const ends = [-1, 1].map((end): Point => [
        x + 0.5 + reach * (across + end * down),
        y + 0.5 + reach * (down + end * across),
      ]);
      line(brush, ends, weight, css(ink), inset ? 'butt' : 'square');
    }
  }
}
