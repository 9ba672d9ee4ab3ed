// With `node --import tablehand/register --test`, the tests of the game in the current folder need no build either.
import { pathToFileURL } from 'node:url';
import { registerHooks } from '../games/register-hooks.ts';

registerHooks([pathToFileURL('./').href]);
