import { Failure } from '../../../contracts/failure.ts';
import {
  brokenRule,
  type Cell,
  EMPTY,
  fromRows,
  parseId,
  TAP_CYCLE,
  toRows,
} from '../../../contracts/puzzles/unruly.ts';
import type { Gesture } from '../../../contracts/scene.ts';
import type { PuzzleSolver } from './puzzle-solver.ts';
import { findSolutions } from './unruly-search.ts';

export const solveUnruly: PuzzleSolver = ({ id, marks }, checkTime) => {
  const puzzle = parseId(id);
  const { width, givens } = puzzle;
  const entered = marks && fromRows(marks, puzzle);
  const broken = brokenRule(puzzle, givens);
  if (broken) throw new Failure('no-solution', `The puzzle has no solution: ${broken}.`);

  const [solution, another] = findSolutions(puzzle, 2, checkTime);
  if (!solution) throw new Failure('no-solution', 'The puzzle has no solution: its clues contradict each other.');
  if (another) {
    const open = solution.findIndex((cell, index) => cell !== another[index]);
    throw new Failure(
      'several-solutions',
      `The puzzle has more than one solution: row ${Math.floor(open / width) + 1}, column ${(open % width) + 1} ` +
        `can be either colour, so a clue ${puzzle.uniqueLines ? '' : 'or the rule of unique rows '}is missing.`,
    );
  }

  const gestures = solution.flatMap((wanted, index) => {
    const taps = givens[index] === EMPTY ? tapsBetween(entered?.[index] ?? EMPTY, wanted) : 0;
    const tap: Gesture = { type: 'tap', x: (index % width) + 0.5, y: Math.floor(index / width) + 0.5 };
    return Array<Gesture>(taps).fill(tap);
  });
  return { solution: toRows(solution, width), gestures, anyOrder: true };
};

const tapsBetween = (from: Cell, to: Cell): number =>
  (TAP_CYCLE.indexOf(to) - TAP_CYCLE.indexOf(from) + TAP_CYCLE.length) % TAP_CYCLE.length;
