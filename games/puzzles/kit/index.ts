// `tablehand/puzzles`: for a puzzle's `index`, `rules`, `play` and `simulate`. It loads neither OpenCV nor a solver.
export { definePuzzle } from '../index.ts';
export type { Habits } from '../play/habits.ts';
export { twice, warily } from '../play/sequences.ts';
export { typing } from '../play/typing.ts';
export * from '../rules/digits.ts';
export * from '../rules/edges.ts';
export * from '../rules/grid.ts';
export * from '../rules/notation.ts';
export * from '../rules/regions.ts';
export * from '../rules/runs.ts';
export * from '../rules/signs.ts';
export type { Decision, Puzzle } from '../schemas/scene.ts';
export * from '../simulate/touch-rules.ts';
