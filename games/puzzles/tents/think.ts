import { centreOf, columnsOf, neighboursOf, noSolution, pick, rowsOf, stepFrom, sumOf } from '../kit/index.ts';
import { FALSE, type Literal, modelled, not, placePieces, type PuzzleSolver } from '../kit/think.ts';
import { parseId, TAP_CYCLE, TENT } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const { clues: trees, counts, width } = puzzle;
    const tents = trees.map((isTree) => (isTree ? FALSE : model.variable()));

    // Clause learning takes very long to find out that totals differ.
    const treeCount = trees.filter(Boolean).length;
    if (sumOf(counts.slice(0, width)) !== treeCount || sumOf(counts.slice(width)) !== treeCount)
      throw noSolution(`its counts do not add up to its ${treeCount} trees`);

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
      if (opposite !== undefined) model.atMost(1, pick(tents, [cell, cell + 1, opposite - 1, opposite]));
    });
    [...columnsOf(puzzle), ...rowsOf(puzzle)].forEach((line, at) => model.exactly(counts[at]!, pick(tents, line)));

    const isTrue = model.onlySolution(tents, (cell) => centreOf(puzzle, cell));
    return placePieces(puzzle, tents.map(isTrue), TAP_CYCLE, marks);
  }),
  hinting: { names: { [TENT]: 'a tent' } },
} satisfies PuzzleSolver;
