import type { Point } from '../../../../contracts/messages/geometry.ts';
import { mean, quantile, range } from '../../../../lib/geometry/statistics.ts';
import { type Cells, perGrid } from '../grid/cells.ts';
import { levelsOf } from '../grid/theme.ts';

const RAYS = range(12).map((ray): Point => [
  Math.cos(((ray + 0.5) * Math.PI) / 6),
  Math.sin(((ray + 0.5) * Math.PI) / 6),
]);
/** The apps' discs have a radius of a quarter of a cell. */
const RIM = range(9).map((step) => 0.19 + 0.015 * step);
const FAINTEST = 0.07;
const FAINTEST_AT_NIGHT = 0.13;

type Surroundings = ReturnType<Cells['around']>;

/** The evidence for a white disc: a middle that is lighter than its rim nearly all the way round. */
export function whiteDiscAt(cells: Cells, place: Point): number {
  const grey = cells.around(place);
  // Where light lines cross, the middle is light too, but not a whole disc.
  if (cells.isNight) return nightDiscAt(grey, levelsOf(cells).brightest);
  const middle = mean(RAYS.map(([x, y], ray) => grey(0.05 * (ray % 3) * x, 0.05 * (ray % 3) * y)));
  const rims = RAYS.map((ray) => darkestOnRim(grey, ray, 0));
  const contrast = (middle - quantile(rims, 0.8)) / (middle + 20);
  return 9 * Math.log(Math.max(contrast, 1e-3) / FAINTEST);
}

function darkestOnRim(grey: Surroundings, ray: Point, beyond: number): number {
  let darkest = Infinity;
  for (const radius of RIM) darkest = Math.min(darkest, grey((radius + beyond) * ray[0], (radius + beyond) * ray[1]));
  return darkest;
}

function nightDiscAt(grey: Surroundings, white: number): number {
  const inner = quantile(
    RAYS.map(([x, y]) => grey(0.15 * x, 0.15 * y)),
    0.2,
  );
  const rims = RAYS.map((ray) => darkestOnRim(grey, ray, 0.04));
  return 9 * Math.log(Math.max((inner - quantile(rims, 0.6)) / white, 1e-3) / FAINTEST_AT_NIGHT);
}

/** Every centre, edge and vertex inside the border, in reading order, with the evidence for a white disc there. */
export const discsOf = perGrid((cells) =>
  range(2 * cells.height - 1, 1).flatMap((row) =>
    range(2 * cells.width - 1, 1).map((column) => {
      const place: Point = [column / 2, row / 2];
      return { place, isInCell: column % 2 === 1 && row % 2 === 1, evidence: whiteDiscAt(cells, place) };
    }),
  ),
);
