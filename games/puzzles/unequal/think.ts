import { innerEdgesOf } from '../rules/edges.ts';
import { DigitGrid } from '../think/constraints/digits.ts';
import { Model } from '../think/constraints/model.ts';
import { enterDigits } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { BAR, parseId, symbolsOf } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const grid = new DigitGrid(new Model(checkTime), puzzle, [], puzzle.clues);
    innerEdgesOf(puzzle).forEach(({ cells }, at) => {
      const link = puzzle.links[at]!;
      if (puzzle.isAdjacent) grid.relate(cells, (a, b) => a !== b && (Math.abs(a - b) === 1) === (link === BAR));
      else if ('>v'.includes(link)) grid.relate(cells, (a, b) => a > b);
      else if ('<^'.includes(link)) grid.relate(cells, (a, b) => a < b);
    });
    const keys = symbolsOf(puzzle);
    const wanted = grid.onlySolution().map((symbol) => keys[parseInt(symbol, 36) - 1]!);
    return enterDigits(puzzle, wanted, marks, puzzle.clues, keys);
  },
} satisfies PuzzleSolver;
