import { edgesOf } from '../../../contracts/puzzles/edges.ts';
import { centreOf } from '../../../contracts/puzzles/grid.ts';
import { parseId } from '../../../contracts/puzzles/loopy.ts';
import { oneLoop } from './constraints/connection.ts';
import { FALSE, type Literal, Model } from './constraints/model.ts';
import { drawLines } from './gestures.ts';
import type { PuzzleSolver } from './puzzle-solver.ts';

export const solveLoopy: PuzzleSolver = ({ id, marks }, checkTime) => {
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
};
