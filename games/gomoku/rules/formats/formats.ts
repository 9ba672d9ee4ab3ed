import type { Game, GameRecord, Variant } from '../game.ts';
import { looksLikeOpening, parseOpening } from '../openings/notation.ts';
import type { Opening } from '../openings/opening.ts';
import { looksLikeMoveList, parseMoveList, printMoveList } from './move-list.ts';
import { looksLikePsq, parsePsq, printPsq } from './psq.ts';
import { looksLikeSgf } from './sgf-syntax.ts';
import { parseSgfRecord, printSgf } from './sgf.ts';

export const PRINTERS = {
  moves: (game: Game) => `${printMoveList(game)}\n`,
  sgf: printSgf,
  psq: printPsq,
};
export type GameFormat = keyof typeof PRINTERS;
export const GAME_FORMATS = Object.keys(PRINTERS) as GameFormat[];

export const looksLikeGomoku = (text: string): boolean =>
  looksLikeSgf(text) || looksLikePsq(text) || looksLikeMoveList(text) || looksLikeOpening(text);

/** Reads SGF, a .psq file, an opening or a move list, whichever the text is. */
export function parseRecord(text: string, variant?: Variant): GameRecord & { opening?: Opening } {
  if (looksLikeOpening(text)) {
    const opening = parseOpening(text, variant);
    return { game: opening.game, played: opening.game.stones.length, opening };
  }
  if (looksLikeSgf(text)) return parseSgfRecord(text, variant);
  const game = (looksLikePsq(text) ? parsePsq : parseMoveList)(text, variant);
  return { game, played: game.stones.length };
}

export const parseGame = (text: string, variant?: Variant): Game => parseRecord(text, variant).game;
