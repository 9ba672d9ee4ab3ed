import { badId, cellName, cellsOf, centreOf, inCells, matchId, parseSize, savedDigits } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';
import { parseRegions, printRegions } from '../rules/regions.ts';

const LETTERS = { '+': 'a', '-': 's', '*': 'm', '/': 'd' } as const;
export type Operator = keyof typeof LETTERS;
const OPERATORS = Object.keys(LETTERS) as Operator[];

export interface Cage {
  /** Numbered in reading order; the app prints the clue in the first. */
  cells: number[];
  /** A cage of one cell shows none, and has '+'. */
  operator: Operator;
  target: number;
}

/** Each row and column holds each digit once, and each cage's digits make its target. */
export interface Keen extends GridSize {
  cages: Cage[];
}

export const LONGEST_SIDE = 9;

export function parseId(id: string): Keen {
  const form = /^(\d+)(?:d[a-z])?m?:((?:[a-z_]\d{0,3}){1,145}),((?:[asmd]\d{1,15})+)$/;
  const [side, walls, clueText] = matchId(id, form, 'A Keen', '3:_aba_3a,s1m3a7m3');
  const size = parseSize(side, side, LONGEST_SIDE);
  const regions = parseRegions(
    walls!.replace(/(\D)(\d+)/g, (_, letter: string, times: string) => letter.repeat(Number(times))),
    size,
  );
  const clues = clueText!.match(/\D\d+/g)!;
  if (clues.length !== regions.length) {
    throw badId(`The game ID has ${regions.length} cages, but ${clues.length} clues.`);
  }
  const cages = regions.map((cells, at): Cage => {
    const operator = OPERATORS.find((sign) => clues[at]!.startsWith(LETTERS[sign]))!;
    if ((operator === '-' || operator === '/') && cells.length !== 2) {
      const cage = `the one at ${cellName(centreOf(size, cells[0]!))} has ${cells.length}`;
      throw badId(`A cage that subtracts or divides has two cells, but ${cage}.`);
    }
    return { cells, operator, target: Number(clues[at]!.slice(1)) };
  });
  return { ...size, cages };
}

export function printId(keen: Keen): string {
  const cages = keen.cages.toSorted((a, b) => Math.min(...a.cells) - Math.min(...b.cells));
  const regions = cages.map(({ cells }) => cells);
  const walls = printRegions(regions, keen).replace(/(.)\1{2,}/g, (run, letter: string) => letter + run.length);
  return `${keen.width}:${walls},${cages.map(({ operator, target }) => LETTERS[operator] + target).join('')}`;
}

export default {
  parseId,
  printId,
  draw({ cages, ...size }, entered) {
    const labels = new Map(cages.map(({ cells, target, operator }) => [cells[0], `${target}${operator}`]));
    return inCells({ ...size, clues: cellsOf(size).map((cell) => labels.get(cell) ?? null) }, entered);
  },
  readMove: savedDigits(),
} satisfies Notation<Keen>;
