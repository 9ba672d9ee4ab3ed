import { centreOf, columnsOf, neighboursOf, rowsOf } from '../kit/index.ts';
import { connected, modelled, not, placePieces, type PuzzleSolver, tap } from '../kit/think.ts';
import { BLACK, parseId, RING, TAP_CYCLE } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const whites = puzzle.clues.map(() => model.variable(true));
    whites.forEach((white, cell) => {
      for (const next of neighboursOf(puzzle, cell)) if (next > cell) model.some([white, whites[next]!]);
    });
    for (const line of [...rowsOf(puzzle), ...columnsOf(puzzle)]) {
      for (const number of new Set(line.map((cell) => puzzle.clues[cell]))) {
        model.atMost(
          1,
          line.filter((cell) => puzzle.clues[cell] === number).map((cell) => whites[cell]!),
        );
      }
    }
    connected(model, puzzle, new Map(whites.entries()));

    const isTrue = model.onlySolution(whites, (cell) => centreOf(puzzle, cell));
    const decision = placePieces(puzzle, whites.map(not).map(isTrue), TAP_CYCLE, marks);
    // Two taps turn a ring black in every port, and a long press only on Android.
    const gestures = decision.gestures.flatMap((one) =>
      one.type === 'long-press' ? [tap([one.x, one.y]), tap([one.x, one.y])] : [one],
    );
    return { ...decision, gestures };
  }),
  hinting: {
    judge: (mark, wanted) => (mark === RING && wanted !== BLACK ? 'right' : 'wrong'),
  },
} satisfies PuzzleSolver;
