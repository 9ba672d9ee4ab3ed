// `tablehand/puzzles/see`: for a puzzle's reader, which turns what the networks see of its signs into a game ID and marks.
export { type Choice, likeliest } from '../../../lib/imaging/grid/choice.ts';
export { certain, costOf, illegible, oddsOf, only, renamed, toNumber, toValue, weighed } from '../see/choices.ts';
export { defineReader } from '../see/define-reader.ts';
export { findKeys } from '../see/keypad.ts';
export * from '../see/overlay/drawings.ts';
export * from '../see/overlay/steps.ts';
export type { PuzzleReader } from '../see/puzzle-reader.ts';
export { type Allows, numbersFrom, type Sight } from '../see/sight.ts';
export * from '../see/wiring.ts';
