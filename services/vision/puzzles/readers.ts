import type { PuzzleName } from '../../../contracts/names.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import { unrulyReader } from './unruly.ts';

export const READERS: Record<PuzzleName, PuzzleReader> = { unruly: unrulyReader };
