import { Failure } from '../../../contracts/failure.ts';
import type { PuzzleName } from '../../../contracts/names.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import { unrulyReader } from './unruly.ts';

export const READERS: Partial<Record<PuzzleName, PuzzleReader>> = { unruly: unrulyReader };

export function readerOf(game: PuzzleName): PuzzleReader {
  const reader = READERS[game];
  if (!reader) throw new Failure('unknown-game', `Pictures of ${game} cannot be read; give its game ID instead.`);
  return reader;
}
