import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const manifest = require.resolve('tablehand/package.json');

export const VERSION = (require(manifest) as { version: string }).version;

/** A file that ships with the package, in a checkout and in an installation alike. */
export const shippedFile = (...path: string[]): string => join(dirname(manifest), ...path);

const userDirectory = (variable: string, ...fallback: string[]) =>
  join(process.env[variable] || join(homedir(), ...fallback), 'tablehand');

/** Holds only what can be made again. */
export const cacheDirectory = (): string =>
  process.env.TABLEHAND_CACHE_DIR || userDirectory('XDG_CACHE_HOME', '.cache');

export const defaultDataDirectory = (): string => userDirectory('XDG_DATA_HOME', '.local', 'share');
