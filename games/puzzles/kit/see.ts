// `tablehand/puzzles/see`: for a puzzle's reader. `readerOfParts` makes one from a few measurements.
export { numbersFrom, wordsOf } from '../see/digits/text.ts';
export { type Cells, perGrid } from '../see/grid/cells.ts';
export * from '../see/parts/choice.ts';
export * from '../see/parts/discs.ts';
export * as drawings from '../see/parts/drawings.ts';
export * from '../see/parts/fills.ts';
export * from '../see/parts/lines.ts';
export * from '../see/parts/numbers.ts';
export type { PuzzleReader } from '../see/puzzle-reader.ts';
export { readerOfParts } from '../see/reader-of-parts.ts';
