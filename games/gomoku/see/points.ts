import type { Point } from '../../../contracts/messages/geometry.ts';
import { mean, range } from '../../../lib/geometry/statistics.ts';
import { type Choice, choice, confidenceOf, likeliest } from '../../../lib/imaging/grid/choice.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { COLOURS, printPoint, SURE } from '../rules/board.ts';
import { LAYER } from './classes.ts';

/** What a grid holds on its crossings, or in its squares. */
export interface Points {
  size: number;
  inSquares: boolean;
  /** By rows, from the first corner. */
  choices: Choice[];
}

type ChoiceAt = (place: Point) => Choice;

const BEYOND_DOUBT = 0.9;

/** From the outermost lines to the outermost playing points, in cells. */
export const insetOf = (inSquares: boolean): number => (inSquares ? 0.5 : 0);

export const sizeOn = (cells: number, inSquares: boolean): number => (inSquares ? cells : cells + 1);

/** Rows count from the top here. */
export const columnAndRow = (index: number, size: number): Point => [index % size, Math.floor(index / size)];

export const nameOf = ([column, row]: Point, size: number): string => printPoint({ column, row: size - 1 - row });

/** What lies on the crossings, and in the squares. While anything is in doubt, the board is also read in other ways. */
export function pointsOn(grid: Grid): [onCrossings: Points, inSquares: Points] {
  const looks: ChoiceAt[] = [];
  const bothWays = () => [false, true].map((way) => pointsBy(meanOf(looks), grid.width, way)) as [Points, Points];
  const areAbove = (least: number, ways: Points[]) =>
    ways.every(({ choices }) => choices.every((point) => confidenceOf(point) >= least));

  looks.push(asItIs(grid));
  const first = bothWays();
  if (areAbove(BEYOND_DOUBT, first)) return first;
  looks.push(inMirror(grid));
  const second = bothWays();
  if (areAbove(SURE, second)) return second;
  const turned = grid.turned();
  for (const look of [asItIs(turned), inMirror(turned)]) looks.push(([x, y]) => look([grid.height - y, x]));
  return bothWays();
}

const asItIs =
  (grid: Grid): ChoiceAt =>
  (place) =>
    grid.classesAt(LAYER, place);

function inMirror(grid: Grid): ChoiceAt {
  const mirror = grid.mirrored();
  return ([x, y]) => mirror.classesAt(LAYER, [grid.width - x, y]);
}

/** Of the probabilities, so that looks that disagree leave a doubt. */
const meanOf =
  (looks: ChoiceAt[]): ChoiceAt =>
  (place) => {
    const seen = looks.map((look) => look(place));
    if (seen.length === 1) return seen[0]!;
    const oddsIn = ({ options }: Choice, value: string) => Math.exp(-options.find((one) => one.value === value)!.cost);
    return choice(
      place,
      seen[0]!.options.map(({ value }) => [value, -Math.log(mean(seen.map((one) => oddsIn(one, value))))] as const),
    );
  };

function pointsBy(choiceAt: ChoiceAt, cells: number, inSquares: boolean): Points {
  const [size, inset] = [sizeOn(cells, inSquares), insetOf(inSquares)];
  const choices = range(size ** 2).map((index) => {
    const [column, row] = columnAndRow(index, size);
    return choiceAt([column + inset, row + inset]);
  });
  return { size, inSquares, choices };
}

export const isStone = (point: Choice): boolean => COLOURS.some((colour) => colour === likeliest(point));

/** How many stones there are likely to be. */
export const stonesAmong = ({ choices }: Points): number =>
  choices.filter(isStone).reduce((sum, stone) => sum + confidenceOf(stone), 0);
