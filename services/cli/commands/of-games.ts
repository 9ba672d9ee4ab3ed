import { existsSync, readdirSync } from 'node:fs';
import { plugins } from '../../../contracts/games/installed.ts';
import { loadFacet } from '../../../lib/games/facets.ts';
import type { GameCommand } from '../../../lib/terminal/facets.ts';

/** Each file or folder in a game's `show/commands`, but for tests and declarations, whose names have two dots. */
export function loadCommandsOfGames(): Promise<{ name: string; title: string; facet: GameCommand }[]> {
  const commands = plugins().flatMap((plugin) => {
    const folder = new URL('show/commands/', plugin.folder);
    const files = existsSync(folder) ? readdirSync(folder) : [];
    const names = new Set(files.flatMap((file) => /^([a-z][\w-]*)(\.[jt]s)?$/.exec(file)?.[1] ?? []));
    return [...names].map(async (name) => {
      const facet = await loadFacet<GameCommand>(plugin, `show/commands/${name}`);
      return facet ? [{ name, title: plugin.title, facet }] : [];
    });
  });
  return Promise.all(commands).then((found) => found.flat());
}
