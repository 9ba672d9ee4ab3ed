import { centreOf, columnsOf, EMPTY, type Gesture, parseMarks, pick, range, rowsOf, toRows } from '../kit/index.ts';
import { FALSE, type Literal, longPress, Model, modelled, not, type PuzzleSolver, tap, TRUE } from '../kit/think.ts';
import { BLACK, SHADES, WHITE } from '../rules/parts/shades.ts';
import { givenCells, parseId, roomFor } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const [entered, givens] = [parseMarks(marks, puzzle, SHADES), givenCells(puzzle)];
    const blacks = givens.map((given) => (given === EMPTY ? model.variable() : given === BLACK ? TRUE : FALSE));
    [...columnsOf(puzzle), ...rowsOf(puzzle)].forEach((line, at) => {
      hasRuns(model, puzzle.runs[at]!, pick(blacks, line));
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
  }),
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
