import { Failure } from '../../../contracts/messages/failure.ts';
import { centreOf, columnsOf, neighboursOf, rowsOf, stepFrom } from '../rules/grid.ts';
import { FALSE, type Literal, Model, not } from '../think/constraints/model.ts';
import { placePieces } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { parseId, TAP_CYCLE, TENT } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const { trees, rowCounts, columnCounts } = puzzle;
    const model = new Model(checkTime);
    const tents = trees.map((isTree) => (isTree ? FALSE : model.variable()));
    const tentsIn = (cells: number[]) => cells.map((cell) => tents[cell]!);

    // Clause learning takes very long to find out that totals differ.
    const treeCount = trees.filter(Boolean).length;
    if ([rowCounts, columnCounts].some((counts) => counts.reduce((sum, count) => sum + count) !== treeCount)) {
      throw new Failure(
        'no-solution',
        `The puzzle has no solution: its counts do not add up to its ${treeCount} trees.`,
      );
    }

    const ropesTo = trees.map((): Literal[] => []);
    trees.forEach((isTree, tree) => {
      if (!isTree) return;
      const ropes = neighboursOf(puzzle, tree).map((cell) => {
        const rope = model.variable();
        ropesTo[cell]!.push(rope);
        return rope;
      });
      model.exactly(1, ropes);
    });
    tents.forEach((tent, cell) => {
      model.exactly(1, [not(tent), ...ropesTo[cell]!]);
      const opposite = stepFrom(puzzle, cell, [1, 1]);
      if (opposite !== undefined) model.atMost(1, tentsIn([cell, cell + 1, opposite - 1, opposite]));
    });
    rowsOf(puzzle).forEach((row, y) => model.exactly(rowCounts[y]!, tentsIn(row)));
    columnsOf(puzzle).forEach((column, x) => model.exactly(columnCounts[x]!, tentsIn(column)));

    const isTrue = model.onlySolution(tents, (cell) => centreOf(puzzle, cell));
    return placePieces(puzzle, tents.map(isTrue), TAP_CYCLE, marks);
  },
  hinting: { names: { [TENT]: 'a tent' } },
} satisfies PuzzleSolver;
