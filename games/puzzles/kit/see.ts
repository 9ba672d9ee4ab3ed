// `tablehand/puzzles/see`: for a puzzle's reader, which turns what the networks see of its signs into a game ID and marks.
export { type Choice, likeliest } from '../../../lib/imaging/grid/choice.ts';
export { certain, oddsOf, only, renamed, toNumber, toValue, weighed } from '../see/choices.ts';
export * as drawings from '../see/overlay/drawings.ts';
export type { PuzzleReader } from '../see/puzzle-reader.ts';
export { type Allows, numbersFrom, type Sight } from '../see/sight.ts';
