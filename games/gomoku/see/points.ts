import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { type Choice, choice, confidenceOf, likeliest } from '../../../lib/imaging/grid/choice.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { COLOURS, printPoint } from '../rules/board.ts';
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

/** What lies on the crossings, and in the squares. If anything is in doubt, the board is also read in a mirror. */
export function pointsOn(grid: Grid): [onCrossings: Points, inSquares: Points] {
  const bothWays = (choiceAt: ChoiceAt): [Points, Points] => [
    pointsBy(choiceAt, grid.width, false),
    pointsBy(choiceAt, grid.width, true),
  ];
  const first = bothWays((place) => grid.classesAt(LAYER, place));
  if (first.every(({ choices }) => choices.every((point) => confidenceOf(point) >= BEYOND_DOUBT))) return first;
  const mirror = grid.mirrored();
  return bothWays(([x, y]) => meanOf(grid.classesAt(LAYER, [x, y]), mirror.classesAt(LAYER, [grid.width - x, y])));
}

/** Of the probabilities, so that two looks that disagree leave a doubt. */
function meanOf(one: Choice, other: Choice): Choice {
  const oddsIn = ({ options }: Choice, value: string) => Math.exp(-options.find((each) => each.value === value)!.cost);
  return choice(
    one.place,
    one.options.map(({ value }) => [value, -Math.log((oddsIn(one, value) + oddsIn(other, value)) / 2)] as const),
  );
}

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
