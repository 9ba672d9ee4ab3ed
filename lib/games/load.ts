import type { FamilyMember, GameDefinition } from '../../contracts/games/definition.ts';
import { type InstalledGame, installGames } from '../../contracts/games/installed.ts';
import { loadFacet } from './facets.ts';

/** Loads these games and those of `TABLEHAND_GAMES`: once in each process and thread, before it reads a message. */
export async function loadGames(folders: string[], outside = process.env.TABLEHAND_GAMES): Promise<void> {
  installGames(await Promise.all(folders.map(loadGame)));
  if (outside) await (await import('./outside.ts')).addOutsideGames(outside);
}

async function loadGame(folder: string): Promise<InstalledGame> {
  const definition = (await loadFacet<GameDefinition | FamilyMember>({ folder }, 'index'))!;
  const plugin = 'family' in definition ? definition.family : { ...definition, folder };
  return { name: definition.name, title: definition.title, folder, plugin, definition };
}
