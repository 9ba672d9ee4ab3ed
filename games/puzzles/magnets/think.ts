import type { Gesture } from '../../../contracts/rig/gesture.ts';
import { innerEdgesOf } from '../rules/edges.ts';
import { centreOf, EMPTY, parseMarks, toRows } from '../rules/grid.ts';
import { lineOf } from '../rules/parts/sides.ts';
import { FALSE, Model } from '../think/constraints/model.ts';
import { longPress, tap } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { BLANK, MARKS, MINUS, NOT_BLANK, outlooksOf, parseId, PLUS } from './rules.ts';

/**
 * The touches on one half of a domino, by what it shows and what it should. Taps go round nothing, plus and minus, and
 * long presses round nothing, blank and the note. A blank ignores taps, and a magnet long presses.
 */
const TOUCHES: Record<string, (typeof tap)[]> = {
  [EMPTY + PLUS]: [tap],
  [NOT_BLANK + PLUS]: [tap],
  [BLANK + PLUS]: [longPress, tap],
  [PLUS + MINUS]: [tap],
  [MINUS + BLANK]: [tap, longPress],
  [EMPTY + BLANK]: [longPress],
  [NOT_BLANK + BLANK]: [longPress, longPress],
};

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const { partners, counts } = puzzle;
    const entered = parseMarks(marks, puzzle, [EMPTY, ...MARKS]);
    const model = new Model(checkTime);
    const plus = partners.map((partner, cell) => (partner === cell ? FALSE : model.variable()));
    const minus = partners.map((partner) => plus[partner]!);
    for (const { cells } of innerEdgesOf(puzzle))
      for (const poles of [plus, minus])
        model.implies(
          cells.map((cell) => poles[cell]!),
          [],
        );
    outlooksOf(puzzle).forEach((outlook, at) => {
      const poles = at < counts.length / 2 ? plus : minus;
      if (counts[at] !== null)
        model.exactly(
          counts[at]!,
          lineOf(puzzle, outlook).map((cell) => poles[cell]!),
        );
    });

    model.markedAs(() => [[...plus, ...minus], (at) => centreOf(puzzle, at % plus.length)]);
    const isTrue = model.onlySolution(plus, (cell) => centreOf(puzzle, cell));
    const wanted = partners.map((partner, cell) =>
      partner === cell ? EMPTY : isTrue(plus[cell]!) ? PLUS : isTrue(minus[cell]!) ? MINUS : BLANK,
    );
    const gestures = partners.flatMap((partner, cell): Gesture[] => {
      const half = partner > cell ? [cell, partner].find((one) => TOUCHES[entered[one]! + wanted[one]!]) : undefined;
      if (half === undefined) return [];
      return TOUCHES[entered[half]! + wanted[half]!]!.map((touch) => touch(centreOf(puzzle, half)));
    });
    return { solution: toRows(wanted, puzzle.width), gestures, anyOrder: true };
  },
  hinting: {
    names: { [PLUS]: 'a plus', [MINUS]: 'a minus', [BLANK]: 'blank' },
    judge: (mark, wanted) => (mark === NOT_BLANK && wanted !== BLANK ? 'open' : 'wrong'),
  },
} satisfies PuzzleSolver;
