// Piskvork's saved games: a header, a line "x,y,ms" for each move, counted from 1 at the top left, and then names.
import { Failure } from '../failure.ts';
import { type Game, replay, type Variant, withSize } from './game.ts';
import { excerpt, movesOf } from './move-list.ts';

const MOVE = /^(\d+)\s*,\s*(\d+)\s*,\s*-?\d+$/;
/** After the moves, the status may hold a comma too, as in "-1" or "1,Freestyle". */
const LIKE_A_MOVE = /^-?\d+(\s*[,;]\s*|\s+)-?\d/;

export const looksLikePsq = (text: string): boolean => /^\s*Piskvorky\b/i.test(text);

/** The format does not say which rule was played. */
export function parsePsq(text: string, given: Variant = {}): Game {
  const [header = '', ...lines] = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const [, width, height] = /^Piskvorky\s+(\d+)\s*x\s*(\d+)/i.exec(header) ?? [];
  if (!width) throw new Failure('bad-input', 'A .psq file begins like "Piskvorky 15x15, 11:11, 0".');
  const variant = withSize(given, Number(width), Number(height));

  const end = lines.findLastIndex((line) => LIKE_A_MOVE.test(line)) + 1;
  const moves = lines.slice(0, end).map((line, index) => {
    const [, x, y] = MOVE.exec(line) ?? [];
    if (!x) throw new Failure('bad-input', `Move ${index + 1} of the .psq file is ${excerpt(line)}, not x,y,time.`);
    return { column: Number(x) - 1, row: variant.size - Number(y) };
  });
  return replay(moves, variant);
}

export function printPsq(game: Game): string {
  const moves = movesOf(game).map(({ column, row }) => `${column + 1},${game.size - row},0\n`);
  return `Piskvorky ${game.size}x${game.size}, 11:11, 0\n${moves.join('')}-1\n`;
}
