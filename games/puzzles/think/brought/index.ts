// What people bring in place of a game ID: a link, a seed ID or a saved game.
import { badId } from '../../rules/grid.ts';
import type { PuzzleName } from '../../schemas/names.ts';
import { isLink, parseLink } from './link.ts';
import { isSavedGame, parseSavedGame } from './saved-game.ts';
import { dealSeedId, isSeedId } from './seed.ts';

export interface Brought {
  /** For `parsePuzzle`. */
  text: string;
  game?: PuzzleName;
  /** What its player had entered. */
  marks?: string[];
  /** What a person must know to use the answer. */
  notes?: string[];
}

/** The game ID inside. Any other text is passed on as it is. */
export function unwrap(text: string, named: PuzzleName | undefined, budgetMs: number): Brought {
  const inner = isSavedGame(text) ? parseSavedGame(text) : isLink(text) ? parseLink(text) : { text, game: named };
  if (named && inner.game !== named) throw badId(`This is a puzzle of ${inner.game}, not of ${named}.`);
  return isSeedId(inner.text) ? dealSeedId(inner.text, inner.game, budgetMs) : inner;
}
