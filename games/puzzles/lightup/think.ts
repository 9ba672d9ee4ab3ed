import { centreOf, columnsOf, neighboursOf, pick, rowsOf } from '../kit/index.ts';
import { FALSE, type Literal, modelled, placePieces, type PuzzleSolver } from '../kit/think.ts';
import { BULB, parseId, TAP_CYCLE } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const { clues } = puzzle;
    const bulbs = clues.map((clue) => (clue === null ? model.variable() : FALSE));

    const inSight = clues.map((): Literal[] => []);
    for (const line of [...rowsOf(puzzle), ...columnsOf(puzzle)]) {
      const corridors: number[][] = [[]];
      for (const cell of line) {
        if (clues[cell] === null) corridors.at(-1)!.push(cell);
        else corridors.push([]);
      }
      for (const corridor of corridors) {
        model.atMost(1, pick(bulbs, corridor));
        for (const cell of corridor) inSight[cell]!.push(...pick(bulbs, corridor));
      }
    }
    clues.forEach((clue, cell) => {
      if (clue === null) model.some(inSight[cell]!);
      else if (typeof clue === 'number') model.exactly(clue, pick(bulbs, neighboursOf(puzzle, cell)));
    });

    const isTrue = model.onlySolution(bulbs, (cell) => centreOf(puzzle, cell));
    return placePieces(puzzle, bulbs.map(isTrue), TAP_CYCLE, marks);
  }),
  hinting: { names: { [BULB]: 'a bulb' } },
} satisfies PuzzleSolver;
