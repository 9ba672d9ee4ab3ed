import { badId, cellAt, EMPTY, parseMarks, parseSize, range, toRows } from '../kit/index.ts';
import type { GridSize, Notation, Point } from '../kit/index.ts';
import { unmasked } from '../rules/parts/secret.ts';

/** The marks are all that the screen shows: the box, with the lasers round it. A laser's number is one character. */
export const [HIT, REFLECTED, PAIRS] = ['H', 'R', [...'123456789abcdefghijklmnopqrstuvwxyz']];
/** In the box. Once it is opened, a cell is clear, or has a ball that was found, or a mistake. */
export const [BALL, LOCKED, LOCKED_BALL, CLEAR, FOUND, MISTAKE] = ['O', '-', '@', '_', '#', 'X'];
/** In the top left corner, while the number of balls is one that the game allows. */
export const BUTTON = '!';
export const IN_BOX = [EMPTY, BALL, LOCKED, LOCKED_BALL, CLEAR, FOUND, MISTAKE];

export const LONGEST_SIDE = 16;

export interface BlackBox extends GridSize {
  /** The least and the most. The app shows them in its status line, and not in the grid. */
  balls?: [number, number];
  hex?: string;
  /** The cells that hide a ball. */
  secret?: number[];
}

export interface Screen {
  cells: string[];
  /** Clockwise from the top left. */
  lasers: string[];
  hasButton: boolean;
}

/** The ID of a picture is the app's parameters alone, as in `w8h8`. */
export function parseId(id: string): BlackBox {
  const match = /^\s*w(\d{1,9})h(\d{1,9})(?:m(\d{1,9})M(\d{1,9})(?:\s*:\s*([\da-f]{1,1024}))?)?\s*$/.exec(id);
  if (!match) throw badId('A Black Box game ID looks like w3h3m1M1:38727296, and this does not.');
  const [, across, down, least, most, hex] = match;
  const size = parseSize(across, down, LONGEST_SIDE);
  if (!least) return size;
  const balls: [number, number] = [Number(least), Number(most)];
  if (balls[0] > balls[1] || balls[0] >= size.width * size.height) throw badId(`No box has ${least} to ${most} balls.`);
  if (!hex) return { ...size, balls };
  const [width, height, ...places] = unmasked(hex);
  const secret = range(places.length / 2).map((ball) => cellAt(size, [places[2 * ball]!, places[2 * ball + 1]!]) ?? -1);
  const isCounted = hex.length % 4 === 0 && secret.length >= balls[0] && secret.length <= balls[1];
  if (!isCounted || width !== size.width || height !== size.height || secret.includes(-1))
    throw badId(`The game ID does not end with ${least} to ${most} balls in a ${across}x${down} box.`);
  return { ...size, balls, hex, secret };
}

export const printId = ({ width, height, balls, hex }: BlackBox): string =>
  `w${width}h${height}${balls ? `m${balls[0]}M${balls[1]}` : ''}${hex ? `:${hex}` : ''}`;

export const BUTTON_AT: Point = [-0.5, -0.5];

export const lasersOf = ({ width, height }: GridSize): Point[] => [
  ...range(width).map((x): Point => [x + 0.5, -0.5]),
  ...range(height).map((y): Point => [width + 0.5, y + 0.5]),
  ...range(width).map((x): Point => [width - x - 0.5, height + 0.5]),
  ...range(height).map((y): Point => [-0.5, height - y - 0.5]),
];

const withRing = ({ width, height }: GridSize) => ({ width: width + 2, height: height + 2 });
const indexOf = (size: GridSize, [x, y]: Point) => cellAt(withRing(size), [x + 1, y + 1])!;
const cellIndexOf = (size: GridSize, cell: number) => indexOf(size, [cell % size.width, Math.floor(cell / size.width)]);

export function screenOf(size: GridSize, marks?: string[]): Screen {
  const shown = parseMarks(marks, withRing(size), [...IN_BOX, HIT, REFLECTED, ...PAIRS, BUTTON]);
  const cells = range(size.width * size.height).map((cell) => shown[cellIndexOf(size, cell)]!);
  return { cells, lasers: lasersOf(size).map((at) => shown[indexOf(size, at)]!), hasButton: shown[0] === BUTTON };
}

export function printScreen(size: GridSize, { cells, lasers, hasButton }: Screen): string[] {
  const shown = parseMarks<string>(undefined, withRing(size), [EMPTY]);
  cells.forEach((sign, cell) => (shown[cellIndexOf(size, cell)] = sign));
  lasersOf(size).forEach((at, laser) => (shown[indexOf(size, at)] = lasers[laser]!));
  return toRows(shown.with(0, hasButton ? BUTTON : EMPTY), size.width + 2);
}

export default {
  parseId,
  printId,
  draw: (game, entered) => (entered ?? printScreen(game, screenOf(game))).map((row) => [...row]),
  claims: /^\s*w\d+h\d/,
} satisfies Notation<BlackBox>;
