import { installGames } from '../../contracts/games/installed.ts';
import { loadGame } from './facets.ts';

/** Loads these games and those of `TABLEHAND_GAMES`: once in each process and thread, before it reads a message. */
export async function loadGames(folders: string[], outside = process.env.TABLEHAND_GAMES): Promise<void> {
  installGames(await Promise.all(folders.map(loadGame)));
  if (outside) await (await import('./outside.ts')).addOutsideGames(outside);
}
