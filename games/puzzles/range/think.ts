import { centreOf, DIRECTIONS, neighboursOf, rayFrom } from '../kit/index.ts';
import { connected, modelled, not, placePieces, type PuzzleSolver, TRUE } from '../kit/think.ts';
import { parseId, TAP_CYCLE } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const whites = puzzle.clues.map((clue) => (clue === null ? model.variable(true) : TRUE));

    puzzle.clues.forEach((clue, cell) => {
      for (const next of neighboursOf(puzzle, cell)) if (next > cell) model.some([whites[cell]!, whites[next]!]);
      if (clue === null) return;
      const seen = DIRECTIONS.flatMap((direction) => {
        let isClear = TRUE;
        const ray = rayFrom(puzzle, cell, direction).slice(0, clue);
        return ray.map((along) => (isClear = model.both(isClear, whites[along]!)));
      });
      model.exactly(clue - 1, seen);
    });
    const cluesFirst = [...whites.entries()].sort(([, a], [, b]) => Number(b === TRUE) - Number(a === TRUE));
    connected(model, puzzle, new Map(cluesFirst));

    const isTrue = model.onlySolution(whites, (cell) => centreOf(puzzle, cell));
    return placePieces(puzzle, whites.map(not).map(isTrue), TAP_CYCLE, marks);
  }),
} satisfies PuzzleSolver;
