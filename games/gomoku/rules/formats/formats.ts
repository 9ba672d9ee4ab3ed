import type { Game, Variant } from '../game.ts';
import { looksLikeMoveList, parseMoveList, printMoveList } from './move-list.ts';
import { looksLikePsq, parsePsq, printPsq } from './psq.ts';
import { looksLikeSgf } from './sgf-syntax.ts';
import { parseSgf, printSgf } from './sgf.ts';

export const PRINTERS = {
  moves: (game: Game) => `${printMoveList(game)}\n`,
  sgf: printSgf,
  psq: printPsq,
};
export type GameFormat = keyof typeof PRINTERS;
export const GAME_FORMATS = Object.keys(PRINTERS) as GameFormat[];

export const looksLikeGomoku = (text: string): boolean =>
  looksLikeSgf(text) || looksLikePsq(text) || looksLikeMoveList(text);

/** Reads SGF, a .psq file or a move list, whichever the text is. */
export function parseGame(text: string, variant?: Variant): Game {
  return (looksLikeSgf(text) ? parseSgf : looksLikePsq(text) ? parsePsq : parseMoveList)(text, variant);
}
