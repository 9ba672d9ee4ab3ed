import { edgesOf } from '../rules/edges.ts';
import { centreOf } from '../rules/grid.ts';
import { oneLoop } from '../think/constraints/connection.ts';
import { FALSE, type Literal, Model } from '../think/constraints/model.ts';
import { drawLines } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { parseId } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const model = new Model(checkTime);
    const edges = edgesOf(puzzle);
    const inside = puzzle.clues.map(() => model.variable());
    const around = puzzle.clues.map((): Literal[] => []);

    const lines = edges.map(({ cells }) => {
      // A line parts inside from outside. The loop implies it, but saying so lets conclusions reach across the grid.
      const [one, other = FALSE] = cells.map((cell) => inside[cell]!);
      const line = model.differ(one!, other);
      for (const cell of cells) around[cell]!.push(line);
      return line;
    });
    puzzle.clues.forEach((clue, cell) => clue !== null && model.exactly(clue, around[cell]!));
    oneLoop(model, new Map(edges.map((edge, at) => [edge, lines[at]!])), ({ ends }) => ends);

    const isTrue = model.onlySolution(inside, (cell) => centreOf(puzzle, cell));
    return drawLines(puzzle, edges, lines.map(isTrue), marks);
  },
} satisfies PuzzleSolver;
