import { EMPTY, innerEdgesOf, LINE, NO_LINE, parseEdgeMarks, printEdgeMarks } from '../kit/index.ts';
import { FALSE, type Literal, modelled, type PuzzleSolver, tap, TRUE } from '../kit/think.ts';
import { regionsOfAreas } from '../think/constraints/areas.ts';
import { parseId } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const edges = innerEdgesOf(puzzle);
    const walls = edges.map(() => model.variable());
    const round = puzzle.clues.map((): Literal[] => []);
    edges.forEach(({ cells }, at) => cells.forEach((cell) => round[cell]!.push(walls[at]!)));
    // The grid's border counts.
    const wallCounts = puzzle.clues.map((clue, cell) => (clue === null ? null : clue - 4 + round[cell]!.length));
    wallCounts.forEach((count, cell) => count !== null && model.exactly(count, round[cell]!));
    const area = [...Array<Literal>(puzzle.area - 1).fill(FALSE), TRUE];
    regionsOfAreas(model, puzzle, walls, Array<Literal[]>(round.length).fill(area), { wallCounts });

    const isTrue = model.onlySolution(walls, (at) => edges[at]!.middle);
    const wanted = walls.map((wall) => (isTrue(wall) ? LINE : EMPTY));
    const entered = parseEdgeMarks(marks, puzzle, edges);
    // On a note, a long press differs between the ports, but a tap clears it in all.
    const gestures = edges.flatMap(({ middle }, at) => {
      if ((entered[at] === LINE) === (wanted[at] === LINE)) return [];
      return entered[at] === NO_LINE ? [tap(middle), tap(middle)] : [tap(middle)];
    });
    return { solution: printEdgeMarks(wanted, puzzle, edges), gestures, anyOrder: true };
  }),
} satisfies PuzzleSolver;
