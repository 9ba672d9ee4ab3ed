import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test.each([
  ['5x5n4:a', 'cannot be cut into regions of 4'],
  ['2x2n2:d1', 'describes 5 cells'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test.each([
  ['3x2n3:', 'several-solutions'],
  ['3x2n3:a2', 'solved'],
  ['3x2n3:a1', 'no-solution'],
  ['3x2n2:a4', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('palisade', id)).toBe(expected));

test('a note where a line belongs takes two taps, and a wrong line one', () => {
  const marks = ['.......', '..#....', '.x.#.#.', '.......', '.......'];
  const { gestures } = solve({ game: 'palisade', id: '3x2n3:a2', marks }, 20_000);
  expect(gestures.map(({ x, y }) => `${x},${y}`)).toEqual(['1,0.5', '0.5,1', '0.5,1']);
});
