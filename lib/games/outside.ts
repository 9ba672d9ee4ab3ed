// Games that do not come with Tablehand. This file is loaded only if `TABLEHAND_GAMES` is set.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installedGames, installGames } from '../../contracts/games/installed.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { shippedFile } from '../system/installation.ts';
import { vetGame } from './admission.ts';
import { loadGame } from './facets.ts';
import { registerHooks } from './register-hooks.ts';

export async function addOutsideGames(list: string): Promise<void> {
  const names = list.split(',').map((name) => name.trim());
  const paths = [...new Set(names.filter(Boolean).map(findFolder))];
  // Child processes must find the same games, in whichever folder they start.
  process.env.TABLEHAND_GAMES = paths.join(',');
  const folders = paths.map((path) => pathToFileURL(`${realpathSync(path)}/`).href);
  registerHooks(folders);
  for (const folder of folders) {
    const game = await loadGame(folder);
    vetGame(game, installedGames());
    installGames([...installedGames(), game]);
  }
}

/** A folder or a package, looked for from the current folder first and then from Tablehand's own. */
function findFolder(name: string): string {
  const places = [process.cwd(), shippedFile()].flatMap((root) => [
    root,
    ...(createRequire(join(root, '/')).resolve.paths(name) ?? []),
  ]);
  const found = places.map((place) => resolve(place, name)).find((path) => existsSync(path));
  if (found && statSync(found).isDirectory()) return found;
  const fault = found ? 'is a file; name the folder that holds it' : 'is neither a folder nor an installed package';
  throw new Failure('invalid-config', `TABLEHAND_GAMES names "${name}", which ${fault}.`);
}
