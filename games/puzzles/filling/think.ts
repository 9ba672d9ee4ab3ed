import { digitMarks, innerEdgesOf } from '../kit/index.ts';
import { enterDigits, modelled, not, onlyValues, type PuzzleSolver, valuesInCells } from '../kit/think.ts';
import { regionsOfAreas } from '../think/constraints/areas.ts';
import { highestDigit, parseId } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const digits = digitMarks(highestDigit(puzzle)).slice(1);
    const holds = valuesInCells(model, digits, puzzle.clues);
    const walls = innerEdgesOf(puzzle).map(({ cells }) => {
      const [wall, one, other] = [model.variable(), holds[cells[0]!]!, holds[cells[1]!]!];
      one.forEach((here, at) => {
        const there = other[at]!;
        model.some([not(here), not(there), not(wall)]);
        model.some([not(here), there, wall]);
        model.some([here, not(there), wall]);
      });
      return wall;
    });
    regionsOfAreas(model, puzzle, walls, holds, { alikeMerge: true });
    return enterDigits(puzzle, onlyValues(model, puzzle, holds, digits), marks, puzzle.clues, digits);
  }),
} satisfies PuzzleSolver;
