import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';

test.each([
  ['3x3:d9d', 'solved'],
  ['3x3:d8d', 'several-solutions'],
  ['3x3:0c9d', 'no-solution'],
  ['3x3:d9c', 'bad-input'],
])('%s: %s', (id, expected) => expect(outcome('mosaic', id)).toBe(expected));

test('taps take a cell from nothing to black to white', () => {
  const { gestures } = solve({ game: 'mosaic', id: '3x3:d0d', marks: ['.#o', 'ooo', 'ooo'] }, 20_000);
  expect(gestures.map(({ x }) => x)).toEqual([0.5, 0.5, 1.5]);
});
