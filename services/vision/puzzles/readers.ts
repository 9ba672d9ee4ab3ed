import type { Game } from '../../../contracts/names.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import { unrulyReader } from './unruly.ts';

export const READERS: Record<Game, PuzzleReader> = { unruly: unrulyReader };
