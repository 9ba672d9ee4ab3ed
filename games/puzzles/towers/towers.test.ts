import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test.each([
  ['3:1//', 'has 3 places'],
  ['3:4///////////', 'from 1 to 3'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test.each([
  ['3:3///////////', 'several-solutions'],
  ['3:3///3////////', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('towers', id)).toBe(expected));

test('the clues run along the top, the bottom, the left and the right', () => {
  expect(solve({ game: 'towers', id: '3:3//////3/////' }, 20_000).solution).toEqual(['123', '231', '312']);
});
