import type { FamilyMember, GameDefinition } from '../../contracts/games/definition.ts';
import { type InstalledGame, installGames } from '../../contracts/games/installed.ts';
import { loadFacet } from './facets.ts';

/** Once in each process and each worker thread, before it reads a message. */
export async function loadGames(folders: string[]): Promise<void> {
  installGames(await Promise.all(folders.map(loadGame)));
}

async function loadGame(folder: string): Promise<InstalledGame> {
  const definition = (await loadFacet<GameDefinition | FamilyMember>({ folder }, 'index'))!;
  const plugin = 'family' in definition ? definition.family : { ...definition, folder };
  return { name: definition.name, title: definition.title, folder, plugin, definition };
}
