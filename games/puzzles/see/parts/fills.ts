import type { Point } from '../../../../contracts/messages/geometry.ts';
import { median, quantile, range } from '../../../../lib/geometry/statistics.ts';
import { boxAround, type Cells, type Colour, perGrid } from '../grid/cells.ts';
import { levelsOf, marginColours } from '../grid/theme.ts';

/** Clear of the lines, and of most that is drawn in a cell. */
const CORNER = 0.35;
const CORNER_SIZE = 0.045;

export const cornersOf = ([x, y]: Point, away = CORNER): Point[] => [
  [x - away, y - away],
  [x + away, y - away],
  [x - away, y + away],
  [x + away, y + away],
];

/** The green channel, in which yellow and grass are as light as paper, and red is as dark as black. */
export function lightness(cells: Cells, place: Point, halfWidth: number): number {
  return median(cells.patch(boxAround(place, halfWidth), 3, 3, cells.isNight ? 'grey' : 'green').data) + 10;
}

/** The square of cells round one, as far as it lies in the grid. */
export function cellsNear({ width, height }: Cells, index: number, reach: number): number[] {
  const [x, y] = [index % width, Math.floor(index / width)];
  const near: number[] = [];
  for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++) {
    for (let column = Math.max(0, x - reach); column <= Math.min(width - 1, x + reach); column++)
      near.push(row * width + column);
  }
  return near;
}

export interface Fill {
  /** The lightness of blank paper at this cell. */
  paper: number;
  /** The evidence that the cell is filled with black. */
  darkness: number;
}

/** A cell is compared with its light neighbours, which share its shadow or glare. */
export const fillsOf = perGrid((cells): Fill[] => {
  const grounds = cells.map((centre) => median(cornersOf(centre).map((spot) => lightness(cells, spot, CORNER_SIZE))));
  const near = (index: number, reach: number) => cellsNear(cells, index, reach);
  const isLight = grounds.map(
    (ground, index) =>
      ground >
      0.42 *
        quantile(
          near(index, 2).map((at) => grounds[at]!),
          0.8,
        ),
  );
  return grounds.map((ground, index) => {
    const light = (reach: number) => near(index, reach).filter((at) => at !== index && isLight[at]);
    const paper = quantile(
      (light(1).length >= 3 ? light(1) : near(index, 2)).map((at) => grounds[at]!),
      0.6,
    );
    return { paper, darkness: 16 * Math.log((0.56 * paper) / ground) };
  });
});

export const darkShare = (cells: Cells): number =>
  fillsOf(cells).filter(({ darkness }) => darkness > 0).length / cells.count;

/** Whether most cells are blank in their corners, where a Go stone or a picture would reach. */
export function hasBlankCorners(cells: Cells): boolean {
  const spreads = cells.map((centre) => {
    const corners = cornersOf(centre).map((spot) => lightness(cells, spot, CORNER_SIZE));
    return Math.max(...corners) / Math.min(...corners);
  });
  return quantile(spreads, 0.7) < 1.2;
}

/** The colour of the margin round the grid, by which the camera's tint is undone. */
const marginColour = perGrid((cells): Colour => {
  // A black margin shows no tint.
  if (cells.isNight) return Array(3).fill(levelsOf(cells).brightest + 10) as Colour;
  return range(3).map((channel) => median(marginColours(cells).map((colour) => colour[channel]!)) + 10) as Colour;
});

/** The median colour of some spots, as shares of the margin's. */
export function colourAt(cells: Cells, spots: Point[], halfWidth = CORNER_SIZE): Colour {
  const colours = spots.map((spot) => cells.colour(boxAround(spot, halfWidth)));
  return marginColour(cells).map((white, at) => (median(colours.map((colour) => colour[at]!)) + 10) / white) as Colour;
}
