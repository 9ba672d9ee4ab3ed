import { Members } from '../members.ts';
import type { PuzzleReader } from './puzzle-reader.ts';

export const READERS = await Members.load<PuzzleReader>('see');
