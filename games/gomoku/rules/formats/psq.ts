// Piskvork's saved games: a header, a line "x,y,ms" for each move, counted from 1 at the top left, and then names.
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { Rule } from '../board.ts';
import { type Game, replay, type Variant, withSize } from '../game.ts';
import { excerpt, movesOf } from './move-list.ts';
import { isOtherGame, ruleNamed } from './rule-names.ts';

const HEADER = /^[^\S\r\n]*Piskvorky\b/im;
/** As for Piskvork, the time is optional, and what follows it does not count. */
const MOVE = /^(\d+)\s*,\s*(\d+)(\s*,\s*-?\d+.*)?$/;
/** After the moves come names and a status, which may hold a comma too. */
const LIKE_A_MOVE = /^-?\d+(\s*[,;]\s*|\s+)-?\d+(\s*[,;]|\s+-?\d|$)/;
/** Gomocup's judge ends with the winner and the league, as in "1,Freestyle15_2". */
const LEAGUE = /^[012],\s*(\D.*)$/;

export const looksLikePsq = (text: string): boolean => HEADER.test(text);

function ruleOfLeague(footer: string[]): Rule | undefined {
  const league = footer.map((line) => LEAGUE.exec(line)?.[1]).findLast(Boolean) ?? '';
  if (isOtherGame(league)) {
    throw new Failure('unsupported', `The .psq file has the unknown rule ${excerpt(league)}; name one instead.`);
  }
  return ruleNamed(league);
}

/** Of several games, the first is read. A rule that is given outranks the file's. */
export function parsePsq(text: string, given: Variant = {}): Game {
  const [, record = ''] = text.split(HEADER, 2);
  const [header = '', ...lines] = record
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/(?<!,),+$/, ''))
    .filter(Boolean);
  const [, width, height] = /^(\d+)\s*x\s*(\d+)/i.exec(header) ?? [];
  if (!width) throw new Failure('bad-input', 'A .psq file begins like "Piskvorky 15x15, 11:11, 0".');
  const { size } = withSize(given, Number(width), Number(height));

  const end = lines.findLastIndex((line) => LIKE_A_MOVE.test(line)) + 1;
  const hasTimes = Boolean(MOVE.exec(lines[0] ?? '')?.[3]);
  const moves = lines.slice(0, end).map((line, index) => {
    const [, x, y, time] = MOVE.exec(line) ?? [];
    // "9,1" may be what is left of "9,12,0".
    const isCutShort = hasTimes && !time && index === lines.length - 1 && record.endsWith(line);
    if (!x || isCutShort) {
      throw new Failure('bad-input', `Move ${index + 1} of the .psq file is ${excerpt(line)}, not x,y,time.`);
    }
    return { column: Number(x) - 1, row: size - Number(y) };
  });
  return replay(moves, { size, rule: given.rule ?? ruleOfLeague(lines.slice(end)) });
}

export function printPsq(game: Game): string {
  const moves = movesOf(game).map(({ column, row }) => `${column + 1},${game.size - row},0\n`);
  return `Piskvorky ${game.size}x${game.size}, 11:11, 0\n${moves.join('')}-1\n`;
}
