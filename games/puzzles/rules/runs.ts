// The app's two ways to shorten a grid that is mostly blank.
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { badId, checkCellCount } from './grid.ts';

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';

/** A letter is a run of blank cells (a one, z 26), `clue` matches one clue, and anything else only separates. */
export function spreadRuns(text: string, clue: RegExp): (string | null)[] {
  const cells: (string | null)[] = [];
  for (const token of text.match(new RegExp(`[a-z]|${clue.source}`, 'g')) ?? []) {
    const blanks = ALPHABET.indexOf(token) + 1;
    if (blanks === 0) cells.push(token);
    for (let blank = 0; blank < blanks; blank++) cells.push(null);
  }
  return cells;
}

export function parseRuns(text: string, size: GridSize, clue: RegExp): (string | null)[] {
  const cells = spreadRuns(text, clue);
  checkCellCount(cells.length, size);
  return cells;
}

export function printRuns(cells: readonly (string | number | null)[], separator = ''): string {
  const blanks = (run: number) => 'z'.repeat(Math.floor(run / 26)) + (ALPHABET[(run % 26) - 1] ?? '');
  let [text, run] = ['', 0];
  for (const cell of cells) {
    if (cell === null) run++;
    else [text, run] = [`${text}${blanks(run) || (text && separator)}${cell}`, 0];
  }
  return text + blanks(run);
}

/** Numbers of any length, with an underscore between neighbours. */
export const parseNumbers = (text: string, size: GridSize): (number | null)[] =>
  parseRuns(text, size, /\d+/).map((clue) => (clue === null ? null : Number(clue)));

export const printNumbers = (cells: readonly (number | null)[]): string => printRuns(cells, '_');

/** Those of the columns and then those of the rows, between commas. */
export function splitCounts(text: string, { width, height }: GridSize, count = /^\d\d?$/): string[] {
  const counts = text.split(',');
  if (counts.length === width + height && counts.every((one) => count.test(one))) return counts;
  throw badId(`The game ID must end with ${width + height} counts: the columns', then the rows'.`);
}

const GAPS = `_${ALPHABET}`;
const LONGEST_GAP = 25;

/** Each character is a gap (_ none, a one, y 25) and then a thing; z is 25 and no thing. The last thing is the end. */
export function parseGaps(text: string): boolean[] {
  const things = [...text].flatMap((letter) =>
    letter === 'z'
      ? Array<boolean>(LONGEST_GAP).fill(false)
      : [...Array<boolean>(GAPS.indexOf(letter)).fill(false), true],
  );
  return things.slice(0, -1);
}

export function printGaps(things: readonly boolean[]): string {
  let [text, gap] = ['', 0];
  for (const isThing of [...things, true]) {
    if (isThing) [text, gap] = [text + GAPS[gap]!, 0];
    else if (++gap > LONGEST_GAP) [text, gap] = [`${text}z`, 1];
  }
  return text;
}
