import { expect, test } from 'vitest';
import { pathLength } from '../../../lib/geometry/route.ts';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { inShortOrder } from '../think/travel.ts';
import { parseId } from './rules.ts';
import samples from './samples.ts';

test.each([
  ['3:_13,a1', '9 cages, but 1 clues'],
  ['3:l,s1', 'has two cells'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test.each([
  ['2:d,a6', 'several-solutions'],
  ['2:d,a7', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('keen', id)).toBe(expected));

test('cages lie where the app draws them', () => {
  const { cages } = parseId('6:ad_a_3aa_4a_3b_3ca_3aa_3a__aaba,s1a12a6a9s2m36m540m48m6s1m6s1a7');
  expect(cages[0]).toEqual({ cells: [0, 1], operator: '-', target: 1 });
});

test('a shorter order keeps every gesture, and each key behind its tap', () => {
  const decision = solve({ game: 'keen', id: samples.ids[0] }, 20_000);
  const entries = ({ gestures }) =>
    gestures.flatMap(({ key }, at) => (key ? [[gestures[at - 1].x, gestures[at - 1].y, key]] : []));
  const [before, after] = [entries(decision), entries(inShortOrder(decision))];
  expect(after.toSorted()).toEqual(before.toSorted());
  expect(pathLength(after)).toBeLessThan(0.75 * pathLength(before));
});
