import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test.each([
  ['2x2:..,..,..,..,LRRL', 'row 2, column 1 has no other half'],
  ['2x2:...,..,..,..,LRLR', 'counts for 2 columns'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test.each([
  ['2x2:..,..,..,..,LRLR', 'several-solutions'],
  ['2x2:2.,..,..,..,LRLR', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('magnets', id)).toBe(expected));

test.each([
  [['..', '..'], 'tap 0,0; long-press 0,1'],
  [['-+', '+-'], 'tap 1,0; tap 1,1; long-press 1,1'],
  [['xx', 'mm'], 'long-press 0,0; tap 0,0; long-press 0,1; long-press 0,1'],
  [['mm', 'xx'], 'tap 0,0'],
])('from %j, a magnet and a blank take: %s', (marks, expected) => {
  const { gestures } = solve({ game: 'magnets', id: '2x2:10,10,01,10,LRLR', marks }, 20_000);
  expect(gestures.map(({ type, x, y }) => `${type} ${x - 0.5},${y - 0.5}`).join('; ')).toBe(expected);
});
