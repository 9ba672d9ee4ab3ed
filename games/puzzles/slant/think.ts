import { cellsOf, centreOf, neighboursOf } from '../kit/index.ts';
import { allJoined, type Link, type Literal, modelled, not, type PuzzleSolver, tapRound } from '../kit/think.ts';
import { cornersOf, FALLING, parseId, RISING, TAP_CYCLE } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const corners = cornersOf(puzzle);
    const rises = cellsOf(puzzle).map(() => model.variable());
    const diagonals = rises.flatMap((isRising, cell): Link[] => {
      const above = cell + Math.floor(cell / puzzle.width);
      const below = above + corners.width;
      return [
        { ends: [above, below + 1], literal: not(isRising) },
        { ends: [below, above + 1], literal: isRising },
      ];
    });

    const meeting = puzzle.clues.map((): Literal[] => []);
    for (const { ends, literal } of diagonals) for (const end of ends) meeting[end]!.push(literal);
    puzzle.clues.forEach((clue, corner) => {
      if (clue !== null) model.exactly(clue, meeting[corner]!);
      else if (meeting[corner]!.length === 4) model.some(meeting[corner]!);
    });
    // A loop would cut the corners inside it off from the border, which counts as one node here.
    const nodeOf = cellsOf(corners).map((corner) => (neighboursOf(corners, corner).length === 4 ? corner : 0));
    const links = diagonals.map(({ ends, literal }): Link => ({ ends: [nodeOf[ends[0]]!, nodeOf[ends[1]]!], literal }));
    allJoined(model, [...new Set(nodeOf)], links);

    const isTrue = model.onlySolution(rises, (cell) => centreOf(puzzle, cell));
    const wanted = rises.map((isRising) => (isTrue(isRising) ? RISING : FALLING));
    return tapRound(puzzle, wanted, TAP_CYCLE, marks);
  }),
  hinting: { names: { [RISING]: 'a rising line', [FALLING]: 'a falling line' } },
} satisfies PuzzleSolver;
