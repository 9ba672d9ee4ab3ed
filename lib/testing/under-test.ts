import { pathToFileURL } from 'node:url';
import { type InstalledGame, installedGames, installGames } from '../../contracts/games/installed.ts';
import { vetGame } from '../games/admission.ts';
import { loadGame } from '../games/facets.ts';

/** A game's folder, as a path or a URL. */
export type Folder = string | URL;

/** Checks the game's index as a lab would, and adds it to the games of this process unless it is there already. */
export async function gameIn(place: Folder): Promise<InstalledGame> {
  const url = String(place).startsWith('file:') ? String(place) : pathToFileURL(String(place)).href;
  const folder = url.replace(/\/?$/, '/');
  const known = installedGames().find((game) => game.folder === folder);
  const game = known ?? (await loadGame(folder));
  vetGame(
    game,
    installedGames().filter((other) => other.folder !== folder),
  );
  if (!known) installGames([...installedGames(), game]);
  return game;
}

/** As it arrives at another service. */
export const overTheWire = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;
