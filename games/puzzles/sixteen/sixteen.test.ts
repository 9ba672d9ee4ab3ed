import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';

test.each([
  ['3x3:2,1,3,4,5,6,7,8,9', 'no-solution'],
  ['3x2:2,1,3,4,5,6', 'solved'],
  ['2x2:1,2,2,4', 'bad-input'],
  [`13x13:${Array.from({ length: 169 }, (_, at) => 169 - at)}`, 'too-large'],
])('%s: %s', (id, expected) => expect(outcome('sixteen', id)).toBe(expected));

test.each([
  ['3x3:3,1,2,4,5,6,7,8,9', [[-0.5, 0.5]]],
  ['3x3:1,5,3,4,8,6,7,2,9', [[1.5, 3.5]]],
  ['3x3:1,2,3,4,5,6,7,8,9', []],
])('%s is solved by the arrows at %j', (id, arrows) => {
  expect(solve({ game: 'sixteen', id }, 20_000).gestures.map(({ x, y }) => [x, y])).toEqual(arrows);
});
