import { Failure } from '../../../../contracts/messages/failure.ts';
import { type Point, POINT_PATTERN, printPoint } from '../board.ts';
import { type Game, isPlayedInTurn, replay, type Variant } from '../game.ts';

export function parsePoint(text: string): Point {
  if (!POINT_PATTERN.test(text)) {
    throw new Failure('bad-input', `${excerpt(text)} is not a point; expected a letter and a row, such as h8.`);
  }
  return { column: text.toLowerCase().charCodeAt(0) - 97, row: Number(text.slice(1)) - 1 };
}

/** Quotes a piece of bad input, short and free of control characters. */
export const excerpt = (text: string): string => JSON.stringify(text.length > 20 ? `${text.slice(0, 20)}…` : text);

/** Besides "h8 i9", this takes commas, move numbers ("1. h8") and points that are run together ("h8i9"). */
function wordsOf(text: string): string[] {
  return text
    .replace(/(?<![^\s,;])\d+\./g, ' ')
    .split(/[\s,;]+|(?<=\d)(?=[a-z]\d)/i)
    .filter(Boolean);
}

export const looksLikeMoveList = (text: string): boolean => POINT_PATTERN.test(wordsOf(text.slice(0, 1000))[0] ?? '');

export const parseMoveList = (text: string, variant?: Variant): Game => replay(wordsOf(text).map(parsePoint), variant);

export const printPoints = (points: readonly Point[]): string => points.map(printPoint).join(' ');

export function movesOf(game: Game): readonly Point[] {
  if (!isPlayedInTurn(game)) throw new Failure('unsupported', 'A position that was set up has no list of moves.');
  return game.stones;
}

export const printMoveList = (game: Game): string => printPoints(movesOf(game));
