import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { shippedFile } from '../system/installation.ts';

/** From now on, this thread can import the source of the games in these folders, which are URLs. */
export function registerHooks(folders: string[]): void {
  register(pathToFileURL(shippedFile('dist', 'lib', 'games', 'hooks.js')), { data: folders });
}
