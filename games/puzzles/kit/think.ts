// `tablehand/puzzles/think`: for a puzzle's solver.
export * from '../think/constraints/cell-values.ts';
export * from '../think/constraints/connection.ts';
export * from '../think/constraints/digits.ts';
export * from '../think/constraints/graphs.ts';
export * from '../think/constraints/model.ts';
export * from '../think/gestures.ts';
export { modelled, type PuzzleSolver } from '../think/puzzle-solver.ts';
export * from '../think/search/few-moves.ts';
export type { TextFormat } from '../think/text-formats.ts';
