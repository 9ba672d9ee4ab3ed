import { centroid } from '../../../contracts/messages/geometry.ts';
import { centreOf, edgesOf, EMPTY, LINE, pick } from '../kit/index.ts';
import { drawLines, FALSE, type Literal, modelled, oneLoop, type PuzzleSolver, toggle } from '../kit/think.ts';
import { parseId } from './rules.ts';
import { parseMarks, printMarks } from './tilings/tiling.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const { tiling } = puzzle;
    const edges = tiling?.edges ?? edgesOf(puzzle);
    const inside = puzzle.clues.map(() => model.variable());
    const around = puzzle.clues.map((): Literal[] => []);

    const lines = edges.map(({ cells }) => {
      // A line parts inside from outside. The loop implies it, but saying so lets conclusions reach across the grid.
      const [one, other = FALSE] = pick(inside, cells);
      const line = model.differ(one!, other);
      for (const cell of cells) around[cell]!.push(line);
      return line;
    });
    puzzle.clues.forEach((clue, cell) => clue !== null && model.exactly(clue, around[cell]!));
    oneLoop(model, new Map(edges.map((edge, at) => [edge, lines[at]!])), ({ ends }) => ends);

    model.markedAs(() => [lines, (at) => edges[at]!.middle]);
    const placeOf = (cell: number) => tiling?.toGrid(centroid(tiling.cells[cell]!)) ?? centreOf(puzzle, cell);
    const wanted = lines.map(model.onlySolution(inside, placeOf));
    if (!tiling) return drawLines(puzzle, edges, wanted, marks);
    const gestures = parseMarks(tiling, marks).flatMap((mark, at) =>
      toggle(edges[at]!.middle, mark, LINE, wanted[at]!),
    );
    return { solution: printMarks(wanted.map((isWanted) => (isWanted ? LINE : EMPTY))), gestures, anyOrder: true };
  }),
} satisfies PuzzleSolver;
