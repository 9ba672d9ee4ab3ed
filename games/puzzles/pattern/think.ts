import type { Gesture } from '../../../contracts/rig/gesture.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { centreOf, columnsOf, EMPTY, parseMarks, rowsOf, toRows } from '../rules/grid.ts';
import { BLACK, SHADES, WHITE } from '../rules/parts/shades.ts';
import { FALSE, type Literal, Model, not, TRUE } from '../think/constraints/model.ts';
import { longPress, tap } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { givenCells, parseId, roomFor } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const [entered, givens] = [parseMarks(marks, puzzle, SHADES), givenCells(puzzle)];
    const model = new Model(checkTime);
    const blacks = givens.map((given) => (given === EMPTY ? model.variable() : given === BLACK ? TRUE : FALSE));
    [...columnsOf(puzzle), ...rowsOf(puzzle)].forEach((line, at) => {
      hasRuns(
        model,
        puzzle.runs[at]!,
        line.map((cell) => blacks[cell]!),
      );
    });
    const isTrue = model.onlySolution(blacks, (cell) => centreOf(puzzle, cell));
    const solution = blacks.map((black) => (isTrue(black) ? BLACK : WHITE));

    // The desktop app sets a shade where Android's goes round them, so a wrong cell is touched twice to suit both.
    const touches = (isCorrection: boolean) =>
      solution.flatMap((shade, cell): Gesture[] => {
        if (givens[cell] !== EMPTY || entered[cell] === shade || isCorrection === (entered[cell] === EMPTY)) return [];
        const touch = (shade === BLACK ? tap : longPress)(centreOf(puzzle, cell));
        return isCorrection ? [touch, touch] : [touch];
      });
    return {
      solution: toRows(solution, puzzle.width),
      gestures: [...touches(true), ...touches(false)],
      anyOrder: true,
    };
  },
} satisfies PuzzleSolver;

/** For each run and cell, a variable says whether the run has begun by that cell. */
function hasRuns(model: Model, runs: number[], cells: Literal[]): void {
  const slack = cells.length - roomFor(runs);
  let first = 0;
  let previous: { shifts: Literal[]; isOverAt(at: number): Literal } = { shifts: [], isOverAt: () => TRUE };
  for (const run of runs) {
    const [shifts, earliest] = [range(slack).map(() => model.variable()), first];
    const hasBegunAt = (at: number) => (at < earliest ? FALSE : (shifts[at - earliest] ?? TRUE));
    shifts.forEach((shift, by) => {
      model.some([not(shift), shifts[by + 1] ?? TRUE]);
      model.some([not(shift), previous.shifts[by] ?? TRUE]);
    });
    for (let at = Math.max(0, earliest - 1); at < earliest + slack + run; at++) {
      model.some([not(previous.isOverAt(at)), hasBegunAt(at), not(cells[at]!)]);
      model.some([not(hasBegunAt(at)), hasBegunAt(at - run), cells[at]!]);
    }
    [first, previous] = [first + run + 1, { shifts, isOverAt: (at) => hasBegunAt(at - run) }];
  }
  cells.forEach((cell, at) => model.some([not(previous.isOverAt(at)), not(cell)]));
}
