import { badId } from '../../rules/grid.ts';
import { puzzleNames } from '../../schemas/names.ts';
import type { Brought } from './index.ts';

/** The web app has a page for each game, on its own site and on mirrors. The Android app has a scheme of its own. */
const FORMS = [/^(?:[^\s#?]*\/)?(\w+)\.html(?:\?[^\s#]*)?(?:#(.*))?$/i, /^sgtpuzzles:(\w+)(?::(.*))?$/i];

/** Mail and chat put brackets or quotation marks round a link. */
const bare = (text: string) => text.trim().replace(/^[<"'](.*)[>"']$/, '$1');

export const isLink = (text: string): boolean => /^(https?:\/\/|sgtpuzzles:|[^\s#]+\.html#).*$/i.test(bare(text));

/** The link itself holds the puzzle, so nothing is fetched. */
export function parseLink(text: string): Brought {
  const [, page = '', id] = FORMS.map((form) => form.exec(bare(text))).find(Boolean) ?? [];
  const game = page.toLowerCase();
  if (!puzzleNames().includes(game)) {
    throw badId("This link is not to a puzzle's page, such as solo.html. Tablehand downloads nothing.");
  }
  if (!id || !/[:#%]/.test(id)) {
    throw badId(`This link is to ${game}, but to no one puzzle. Below the puzzle, copy the link "by game ID".`);
  }
  return { game, text: unescaped(id) };
}

function unescaped(id: string): string {
  return id.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
