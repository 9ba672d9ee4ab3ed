import { badId, cellsOf, EMPTY, matchId, parseMarks, parseSize, stepFrom, toRows } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';
import { bytesOf, unmasked } from '../rules/parts/secret.ts';

/** The marks are all that the screen shows: these, and on each open cell the number of mines around it. */
export const [COVERED, FLAG, EXPLODED, UNREAD] = [EMPTY, 'F', 'X', '~'];
export const NUMBERS = [...'012345678'];
/** In a solution: a cell to open next. */
export const SAFE = '+';

export const isOpen = (sign: string): boolean => sign >= '0' && sign <= '8';

export interface Mines extends GridSize {
  /** The app shows it in its status line, and not in the grid. */
  count?: number;
  /** Where the mines are, and the cell that is open from the start. The app lays them only at the first tap. */
  secret?: { isMine: boolean[]; start: number };
  /** What follows the size. */
  rest: string;
}

/** The ID of a picture is the app's parameters alone, as in `9x9` or `9x9n10`. */
export function parseId(id: string): Mines {
  const form = /^(\d+)x(\d+)((?:n(\d+))?a?(?::(?:r(\d+),[ua],[\da-f]*|(\d+),(\d+),([mu])([\da-f]+)))?)$/;
  const [width, height, rest = '', asked, toLay, x, y, mask, hex] = matchId(id, form, 'A Mines', '4x3:2,0,m5d9');
  const size = parseSize(width, height);
  const area = size.width * size.height;
  if (!hex) {
    const count = (toLay ?? asked) === undefined ? undefined : Number(toLay ?? asked);
    if (count !== undefined && count > area - 9) throw badId(`${count} mines are too many for ${area} cells.`);
    return { ...size, count, rest };
  }
  if (hex.length !== Math.ceil(area / 4)) throw badId(`The game ID must end with ${Math.ceil(area / 4)} hex digits.`);
  const bytes = mask === 'm' ? unmasked(hex, area) : bytesOf(hex);
  const isMine = cellsOf(size).map((cell) => (bytes[cell >> 3]! & (0x80 >> (cell % 8))) > 0);
  const start = Number(y) * size.width + Number(x);
  if (Number(x) >= size.width || isMine[start] !== false)
    throw badId('The first open cell is a mine, or off the grid.');
  return { ...size, count: isMine.filter(Boolean).length, secret: { isMine, start }, rest };
}

export const printId = ({ width, height, rest }: Mines): string => `${width}x${height}${rest}`;

export const around = (size: GridSize, cell: number): number[] =>
  [-1, 0, 1]
    .flatMap((dy) => [-1, 0, 1].map((dx) => stepFrom(size, cell, [dx, dy])))
    .filter((next): next is number => next !== undefined && next !== cell);

/** As the app does: a 0 opens its neighbours, and the last safe cell flags every mine. */
export function open(size: GridSize, isMine: boolean[], shown: string[], first: number): void {
  if (isMine[first]) return void (shown[first] = EXPLODED);
  const opening = new Set([first]);
  for (const cell of opening) {
    const neighbours = around(size, cell);
    shown[cell] = String(neighbours.filter((next) => isMine[next]).length);
    if (shown[cell] === '0') for (const next of neighbours) if (shown[next] === COVERED) opening.add(next);
  }
  if (shown.every((sign, cell) => isMine[cell] || isOpen(sign)))
    for (const cell of cellsOf(size)) if (isMine[cell]) shown[cell] = FLAG;
}

/** In reading order. Without marks, the screen as the game begins. */
export function screenOf(game: Mines, marks?: string[]): string[] {
  const shown = parseMarks(marks, game, [COVERED, ...NUMBERS, FLAG, EXPLODED, UNREAD]);
  if (!marks && game.secret) open(game, game.secret.isMine, shown, game.secret.start);
  return shown;
}

export default {
  parseId,
  printId,
  draw: (game, entered) => (entered ?? toRows(screenOf(game), game.width)).map((row) => [...row]),
  claims: /:(r\d+,[ua],|\d+,\d+,[mu])/,
} satisfies Notation<Mines>;
