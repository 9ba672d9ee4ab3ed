import type { Point } from '../../../../contracts/messages/geometry.ts';
import { median, quantile, range } from '../../../../lib/geometry/statistics.ts';
import { boxAround, type Cells, type Colour, perGrid } from './cells.ts';

/** The colour of each of some spots just outside the grid. */
export const marginColours = perGrid((cells): Colour[] =>
  [0.2, 0.5, 0.8]
    .flatMap((share): Point[] => [
      [share * cells.width, -0.15],
      [share * cells.width, cells.height + 0.15],
      [-0.15, share * cells.height],
      [cells.width + 0.15, share * cells.height],
    ])
    .map((spot) => cells.colour(boxAround(spot, 0.05))),
);

/** The green channel's darkest, usual and brightest level in the grid. */
export const levelsOf = perGrid((cells) => {
  const { data } = cells.patch({ left: 0, top: 0, right: cells.width, bottom: cells.height }, 61, 61, 'green');
  return { darkest: quantile(data, 0.01), usual: median(data), brightest: quantile(data, 0.995) };
});

/** Most of a grid is its ground, and the rest is ink. */
export function hasLightInk(cells: Cells): boolean {
  const { darkest, usual, brightest } = levelsOf(cells);
  return brightest - usual > 2 * (usual - darkest);
}

/** A part of a larger grid has light cells somewhere round it. */
export function hasBlackMargin(cells: Cells): boolean {
  const margin = marginColours(cells).map(([, green]) => green);
  return !cells.isCroppedTight && quantile(margin, 0.9) < 0.35 * levelsOf(cells).brightest;
}

/** At night: the median colour of some spots, from 0 for the black ground to 1 for white. */
export function glowAt(cells: Cells, spots: Point[], halfWidth: number): Colour {
  const colours = spots.map((spot) => cells.colour(boxAround(spot, halfWidth), median));
  const { darkest, brightest } = levelsOf(cells);
  const black = Math.min(darkest, median(marginColours(cells).map(([, green]) => green)));
  return range(3).map(
    (channel) => (median(colours.map((colour) => colour[channel]!)) - black) / (brightest - black + 1),
  ) as Colour;
}
