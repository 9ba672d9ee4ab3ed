import type { Gesture } from '../../../contracts/rig/gesture.ts';
import { digitMarks } from '../rules/digits.ts';
import { innerEdgesOf } from '../rules/edges.ts';
import { centreOf, parseMarks, toRows } from '../rules/grid.ts';
import { regionsOfAreas } from '../think/constraints/areas.ts';
import { FALSE, Model, not, TRUE } from '../think/constraints/model.ts';
import { tap } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { highestDigit, parseId } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const model = new Model(checkTime);
    const letters = digitMarks(highestDigit(puzzle));
    const digits = letters.slice(1);
    const holds = puzzle.clues.map((clue) =>
      digits.map((digit) => (clue ? (clue === Number(digit) ? TRUE : FALSE) : model.variable())),
    );
    for (const choices of holds) model.exactly(1, choices);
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

    const isTrue = model.onlySolution(holds.flat(), (at) => centreOf(puzzle, Math.floor(at / digits.length)));
    const wanted = holds.map((choices) => digits[choices.findIndex(isTrue)]!);
    const entered = parseMarks(marks, puzzle, letters);
    const gestures = wanted.flatMap((key, cell): Gesture[] =>
      puzzle.clues[cell] || entered[cell] === key ? [] : [tap(centreOf(puzzle, cell)), { type: 'key', key }],
    );
    return { solution: toRows(wanted, puzzle.width), gestures, anyOrder: true };
  },
} satisfies PuzzleSolver;
