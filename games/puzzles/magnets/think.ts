import { centreOf, EMPTY, type Gesture, innerEdgesOf, lineOf, parseMarks, pick, toRows } from '../kit/index.ts';
import { FALSE, longPress, modelled, type PuzzleSolver, tap } from '../kit/think.ts';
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
  solve: modelled(parseId, (puzzle, model, marks) => {
    const { partners, counts } = puzzle;
    const entered = parseMarks(marks, puzzle, [EMPTY, ...MARKS]);
    const plus = partners.map((partner, cell) => (partner === cell ? FALSE : model.variable()));
    const minus = pick(plus, partners);
    for (const { cells } of innerEdgesOf(puzzle))
      for (const poles of [plus, minus]) model.implies(pick(poles, cells), []);
    outlooksOf(puzzle).forEach((outlook, at) => {
      const poles = at < counts.length / 2 ? plus : minus;
      if (counts[at] !== null) model.exactly(counts[at]!, pick(poles, lineOf(puzzle, outlook)));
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
  }),
  hinting: {
    names: { [PLUS]: 'a plus', [MINUS]: 'a minus', [BLANK]: 'blank' },
    judge: (mark, wanted) => (mark === NOT_BLANK && wanted !== BLANK ? 'open' : 'wrong'),
  },
} satisfies PuzzleSolver;
