// Node.js module hooks, with which a game needs no build and no installation of its own.
import { readFile } from 'node:fs/promises';
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import { transform } from 'sucrase';

const folders: string[] = [];

export const initialize: InitializeHook<string[]> = (more) => void folders.push(...more);

/** A game must share the running installation's `Failure` and list of games, even if it has a copy of the package. */
export const resolve: ResolveHook = (specifier, context, next) =>
  next(specifier, /^tablehand(\/|$)/.test(specifier) ? { ...context, parentURL: import.meta.url } : context);

const isInGame = (url: string) =>
  folders.some((folder) => url.startsWith(folder) && !url.includes('node_modules/', folder.length));

/** A game's JavaScript takes the same road: it is then a module in any package, and a syntax error names its line. */
export const load: LoadHook = async (url, context, next) => {
  const isSource = url.startsWith('file:') && (url.endsWith('.ts') || (url.endsWith('.js') && isInGame(url)));
  if (!isSource) return next(url, context);
  const filePath = fileURLToPath(url);
  const { code } = transform(await readFile(filePath, 'utf8'), {
    filePath,
    transforms: url.endsWith('.ts') ? ['typescript'] : [],
    disableESTransforms: true,
  });
  return { format: 'module', source: code, shortCircuit: true };
};
