import fc from 'fast-check';
import { expect, test } from 'vitest';
import { softmax } from '../../geometry/statistics.ts';
import { spellingsOf } from './text.ts';

/** By trying every path through the steps. */
function exactOdds(steps, characters) {
  const paths = steps.reduce(
    (sofar, odds) => sofar.flatMap(([path, p]) => odds.map((q, at) => [path + ` ${characters}`[at], p * q])),
    [['', 1]],
  );
  const odds = {};
  for (const [path, p] of paths) {
    const text = path.replace(/(.)\1+/g, '$1').replaceAll(' ', '');
    odds[text] = (odds[text] ?? 0) + p;
  }
  return odds;
}

test("a text's probability is that of all the ways to spell it", () => {
  const scores = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(scores, { minLength: 1, maxLength: 3 }), (all) => {
      const steps = all.map(softmax);
      const exact = exactOdds(steps, '17');
      const spellings = spellingsOf(steps, '17');
      expect(spellings[0][1]).toBeCloseTo(Math.max(...Object.values(exact)), 3);
      for (const [text, probability] of spellings) expect(probability).toBeCloseTo(exact[text] ?? 0, 3);
    }),
    { seed: 1 },
  );
});
