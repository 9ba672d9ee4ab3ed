import { badId, columnsOf, inCells, printRuns, regionOfEach, regionsBetween, rowsOf, splitId } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

export const COLOURS = ['0', '1', '2', '3'];

/** Each region gets one of four colours, and differs from its neighbours. Marks give a colour for each cell. */
export interface RegionMap extends GridSize {
  /** Their cells, ordered by the first. */
  regions: number[][];
  /** For each region. */
  clues: (string | null)[];
}

const LONGEST_RUN = 25;
const lengthOf = (letter: string) => parseInt(letter, 36) - 9;

/** The cells above and below each level edge, by rows, and then those beside each upright one, by columns. */
const pairsOf = (size: GridSize) => [
  ...rowsOf(size)
    .slice(1)
    .flat()
    .map((cell) => [cell - size.width, cell]),
  ...columnsOf(size)
    .slice(1)
    .flat()
    .map((cell) => [cell - 1, cell]),
];

/** Letters are runs of edges, by turns without a border and with one; z is 25 and no turn. One more comes first. */
function parseBorders(letters: string): boolean[] {
  let isBorder = true;
  const runs = [...letters].map((letter, at) => {
    if (letters[at - 1] !== 'z') isBorder = !isBorder;
    return Array<boolean>(Math.min(lengthOf(letter), LONGEST_RUN)).fill(isBorder);
  });
  return runs.flat().slice(1);
}

const printBorders = (borders: boolean[]) =>
  `0${borders.map(Number).join('')}`.replace(/0+|1+/g, ({ length }) => {
    const whole = Math.floor((length - 1) / LONGEST_RUN);
    return 'z'.repeat(whole) + (length - whole * LONGEST_RUN + 9).toString(36);
  });

export function parseId(id: string): RegionMap {
  const form = /n(\d+)(?:d[a-z])?:([a-z]+),([a-z0-3]+)/;
  const [size, count, letters, colours] = splitId(id, form, 'A Map', '5x4n6:ababbaacgcbcbb,3012a1');
  const [borders, pairs] = [parseBorders(letters!), pairsOf(size)];
  if (borders.length !== pairs.length) {
    throw badId(`The game ID describes ${borders.length} inner edges, but the grid has ${pairs.length}.`);
  }
  const parted = new Set(pairs.filter((_, at) => borders[at]).map(String));
  const regions = regionsBetween(size, (cell, next) => parted.has(`${cell},${next}`));
  const clues = [...colours!].flatMap((one) => (COLOURS.includes(one) ? one : Array<null>(lengthOf(one)).fill(null)));
  if (regions.length !== Number(count) || clues.length !== regions.length) {
    throw badId(`The game ID has ${count} regions, but borders for ${regions.length} and colours for ${clues.length}.`);
  }
  return { ...size, regions, clues };
}

export function printId({ regions, clues, ...size }: RegionMap): string {
  const regionOf = regionOfEach(regions);
  const borders = printBorders(pairsOf(size).map(([one, other]) => regionOf[one!] !== regionOf[other!]));
  return `${size.width}x${size.height}n${regions.length}:${borders},${printRuns(clues)}`;
}

export default {
  parseId,
  printId,
  draw: ({ regions, clues, ...size }, entered) =>
    inCells({ ...size, clues: regionOfEach(regions).map((region) => clues[region]!) }, entered),
} satisfies Notation<RegionMap>;
