import { range } from '../../../lib/geometry/statistics.ts';
import { cellsOf, centreOf, neighboursOf, parseMarks, toRows } from '../rules/grid.ts';
import { allJoined, type Link } from '../think/constraints/graphs.ts';
import { type Literal, Model, not } from '../think/constraints/model.ts';
import { tap } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { cornersOf, FALLING, parseId, RISING, TAP_CYCLE } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const entered = parseMarks(marks, puzzle, TAP_CYCLE);
    const corners = cornersOf(puzzle);
    const model = new Model(checkTime);
    const rises = cellsOf(puzzle).map(() => model.variable());
    const diagonals = rises.flatMap((isRising, cell): Link[] => {
      const above = cell + Math.floor(cell / puzzle.width);
      const below = above + corners.width;
      return [
        { ends: [above, below + 1], literal: not(isRising) },
        { ends: [below, above + 1], literal: isRising },
      ];
    });

    const meeting = puzzle.clues.map((): Literal[] => []);
    for (const { ends, literal } of diagonals) for (const end of ends) meeting[end]!.push(literal);
    puzzle.clues.forEach((clue, corner) => {
      if (clue !== null) model.exactly(clue, meeting[corner]!);
      else if (meeting[corner]!.length === 4) model.some(meeting[corner]!);
    });
    // A loop would cut the corners inside it off from the border, which counts as one node here.
    const nodeOf = cellsOf(corners).map((corner) => (neighboursOf(corners, corner).length === 4 ? corner : 0));
    const links = diagonals.map(({ ends, literal }): Link => ({ ends: [nodeOf[ends[0]]!, nodeOf[ends[1]]!], literal }));
    allJoined(model, [...new Set(nodeOf)], links);

    const isTrue = model.onlySolution(rises, (cell) => centreOf(puzzle, cell));
    const wanted = rises.map((isRising) => (isTrue(isRising) ? RISING : FALLING));
    const gestures = wanted.flatMap((mark, cell) =>
      range((TAP_CYCLE.indexOf(mark) - TAP_CYCLE.indexOf(entered[cell]!) + 3) % 3).map(() =>
        tap(centreOf(puzzle, cell)),
      ),
    );
    return { solution: toRows(wanted, puzzle.width), gestures, anyOrder: true };
  },
  hinting: { names: { [RISING]: 'a rising line', [FALLING]: 'a falling line' } },
} satisfies PuzzleSolver;
