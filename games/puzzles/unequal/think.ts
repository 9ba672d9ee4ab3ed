import { innerEdgesOf } from '../kit/index.ts';
import { DigitGrid, enterDigits, modelled, type PuzzleSolver } from '../kit/think.ts';
import { BAR, parseId, symbolsOf } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const grid = new DigitGrid(model, puzzle, [], puzzle.clues);
    innerEdgesOf(puzzle).forEach(({ cells }, at) => {
      const link = puzzle.links[at]!;
      if (puzzle.isAdjacent) grid.relate(cells, (a, b) => a !== b && (Math.abs(a - b) === 1) === (link === BAR));
      else if ('>v'.includes(link)) grid.relate(cells, (a, b) => a > b);
      else if ('<^'.includes(link)) grid.relate(cells, (a, b) => a < b);
    });
    const keys = symbolsOf(puzzle);
    return enterDigits(puzzle, grid.onlySolution(keys), marks, puzzle.clues, keys);
  }),
} satisfies PuzzleSolver;
