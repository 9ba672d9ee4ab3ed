import { badId, EMPTY, Failure, type GridSize, type Notation, parseSize, range } from '../kit/index.ts';
import { unmasked } from '../rules/parts/secret.ts';

/** As the app labels them, from the top of its palette. */
export const COLOURS = [...'1234567890'];
/** A hint for a peg in its place, and for one out of place. All hints light up once their row can be handed in. */
export const [BLACK, WHITE, LIT] = ['b', 'w', '+'];
export const DUE = '|';

/** The grid is the pegs: as wide as a guess, with a row for each. */
export interface Guess extends GridSize {
  colours: number;
  /** Whether a guess may have blanks (b or B) and repeat a colour (m or M). No picture shows that. */
  options: string;
  hex?: string;
  secret?: string;
}

/**
 * The marks are all that the screen shows: each row's pegs and hints, as in `1123 bw..`, or `11..|....` where a guess
 * is due. Only the app's bar beside that row tells it from a guess that earned no hints.
 */
export interface Row {
  pegs: string;
  hints: string;
  isDue?: boolean;
}

/** The ID of a picture is the app's parameters alone, as in `c6p4g10`. */
export function parseId(id: string): Guess {
  const match = /^\s*c(\d{1,9})p(\d{1,9})g(\d{1,9})([bB]?[mM]?)(?:\s*:\s*([\da-f]{1,128}))?\s*$/.exec(id);
  if (!match) throw badId('A Guess game ID looks like c6p4g10Bm:cae4b22d, and this does not.');
  const [, palette, pegs, guesses, options = '', hex] = match;
  const game = { ...parseSize(pegs, guesses), colours: Number(palette), options };
  if (game.colours < 2 || game.colours > COLOURS.length) throw badId(`Guess has 2 to ${COLOURS.length} colours.`);
  if (!hex) return game;
  const code = [...unmasked(hex)];
  if (hex.length !== 2 * game.width || code.some((colour) => colour < 1 || colour > game.colours))
    throw badId(`The game ID does not end with ${game.width} pegs in ${game.colours} colours.`);
  return { ...game, hex, secret: code.map((colour) => COLOURS[colour - 1]).join('') };
}

export const printId = ({ colours, width, height, options, hex }: Guess): string =>
  `c${colours}p${width}g${height}${options}${hex ? `:${hex}` : ''}`;

export const PALETTE_X = -1.3;

/** The palette is centred on the rows and the hidden code below them. Colours count from 0. */
export const paletteY = ({ height, colours }: Guess, colour: number): number => (height - colours) / 2 + 1 + colour;

export function hintsFor(pegs: string, code: string): string {
  const unmatched = [...code].filter((colour, at) => colour !== pegs[at]);
  let hints = BLACK.repeat(code.length - unmatched.length);
  for (let at = 0; at < code.length; at++) {
    const elsewhere = pegs[at] === code[at] ? -1 : unmatched.indexOf(pegs[at]!);
    if (elsewhere >= 0) [hints, unmatched[elsewhere]] = [hints + WHITE, ''];
  }
  return hints.padEnd(code.length, EMPTY);
}

export function rowsOf({ width, height, colours }: Guess, marks?: string[]): Row[] {
  const blank = EMPTY.repeat(width);
  const form = new RegExp(`^[.${COLOURS.slice(0, colours).join('')}]{${width}}[ |](?=.{${width}}$)(b*w*\\.*|\\++)$`);
  if (marks && (marks.length !== height || !marks.every((row) => form.test(row))))
    throw new Failure('bad-input', `Expected ${height} rows of ${width} pegs and their hints, as in "1123 bw..".`);
  return (marks ?? range(height).map((y) => blank + (y === 0 ? DUE : ' ') + blank)).map((row) => ({
    pegs: row.slice(0, width),
    hints: row.slice(width + 1),
    isDue: row[width] === DUE,
  }));
}

export const printRows = (rows: Row[]): string[] =>
  rows.map(({ pegs, hints, isDue }) => pegs + (isDue ? DUE : ' ') + hints);

export default {
  parseId,
  printId,
  draw: (game, entered) => printRows(rowsOf(game, entered)).map((row) => [...row]),
  claims: /^\s*c\d+p\d/,
} satisfies Notation<Guess>;
