import { centreOf, columnsOf, neighboursOf, rowsOf } from '../rules/grid.ts';
import { FALSE, type Literal, Model } from '../think/constraints/model.ts';
import { placePieces } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { BULB, parseId, TAP_CYCLE } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const { clues } = puzzle;
    const model = new Model(checkTime);
    const bulbs = clues.map((clue) => (clue === null ? model.variable() : FALSE));
    const bulbsIn = (cells: number[]) => cells.map((cell) => bulbs[cell]!);

    const inSight = clues.map((): Literal[] => []);
    for (const line of [...rowsOf(puzzle), ...columnsOf(puzzle)]) {
      const corridors: number[][] = [[]];
      for (const cell of line) {
        if (clues[cell] === null) corridors.at(-1)!.push(cell);
        else corridors.push([]);
      }
      for (const corridor of corridors) {
        model.atMost(1, bulbsIn(corridor));
        for (const cell of corridor) inSight[cell]!.push(...bulbsIn(corridor));
      }
    }
    clues.forEach((clue, cell) => {
      if (clue === null) model.some(inSight[cell]!);
      else if (typeof clue === 'number') model.exactly(clue, bulbsIn(neighboursOf(puzzle, cell)));
    });

    const isTrue = model.onlySolution(bulbs, (cell) => centreOf(puzzle, cell));
    return placePieces(puzzle, bulbs.map(isTrue), TAP_CYCLE, marks);
  },
  hinting: { names: { [BULB]: 'a bulb' } },
} satisfies PuzzleSolver;
