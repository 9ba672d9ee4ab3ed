import { badId, framed, inCells, outlooksFrom, parseRuns, printRuns, splitId, sumOf } from '../kit/index.ts';
import type { GridSize, Notation, Point } from '../kit/index.ts';

/** Ghost, vampire and zombie. These are also their keys. */
export const MONSTERS = [...'gvz'];
export const MIRRORS = ['\\', '/'];
const LETTERS: Record<string, string> = { '\\': 'L', '/': 'R', g: 'G', v: 'V', z: 'Z' };

/** Each cell without a mirror holds a monster. A ghost is seen only in a mirror, a vampire only without one. */
export interface Undead extends GridSize {
  /** Of each of the monsters. */
  totals: number[];
  /** Mirrors and given monsters, in reading order. */
  clues: (string | null)[];
  /** How many monsters are seen from each outlook. */
  counts: number[];
}

/** The app's own limit is 54 cells. */
const LONGEST_SIDE = 18;

export const outlooksOf = outlooksFrom(['top', 'right', 'bottom', 'left'], 'clockwise');

/** On Android, a tap on one of the monsters above the grid presses its key. */
export const keysAbove = ({ width }: GridSize): Record<string, Point> =>
  Object.fromEntries(MONSTERS.map((monster, at) => [monster, [width / 2 - 1.6 + 1.5 * at, -1.5]]));

export function parseId(id: string): Undead {
  const form = /(?:d[a-z])?:(\d{1,3},\d{1,3},\d{1,3}),([a-zLRGVZ]+)((?:,\d{1,3})+)/;
  const [size, monsters, cells, around] = splitId(id, form, 'An Undead', '4x4:3,4,2,LbLcRaRRLaRa,2,3,…', LONGEST_SIDE);
  const clues = parseRuns(cells!, size, /[A-Z]/).map(
    (letter) => Object.keys(LETTERS).find((clue) => LETTERS[clue] === letter) ?? null,
  );
  const [totals, counts] = [monsters!.split(',').map(Number), around!.slice(1).split(',').map(Number)];
  const [total, room] = [sumOf(totals), clues.filter((clue) => !MIRRORS.includes(clue!)).length];
  if (total !== room) throw badId(`The game ID has ${total} monsters, but ${room} cells without a mirror.`);
  const places = outlooksOf(size).length;
  if (counts.length !== places) throw badId(`The game ID must end with ${places} counts, but has ${counts.length}.`);
  return { ...size, totals, clues, counts };
}

export const printId = ({ width, height, totals, clues, counts }: Undead): string =>
  `${width}x${height}:${[...totals, printRuns(clues.map((clue) => clue && LETTERS[clue]!)), ...counts].join()}`;

export default {
  parseId,
  printId,
  draw: (undead, entered) => [
    MONSTERS.flatMap((monster, at) => [monster, String(undead.totals[at])]),
    ...framed(inCells(undead, entered), outlooksOf(undead), undead.counts),
  ],
  claims: /:\d+,\d+,\d+,[a-z]*[LR][a-zLR]*,/,
} satisfies Notation<Undead>;
