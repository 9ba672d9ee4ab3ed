import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';

test.each([
  ['2x2:d4d', 'solved'],
  ['2x2:d0d', 'no-solution'],
  ['2x2:d3d', 'several-solutions'],
  ['2x2:d5d', 'bad-input'],
  ['2x2:d', 'bad-input'],
])('%s: %s', (id, expected) => expect(outcome('slant', id)).toBe(expected));

test('a loop round two corners is no solution', () => {
  // Every clue is met by the one ring that joins the four 2s in the middle.
  expect(outcome('slant', '3x3:a2b2a2b2a2b2a')).toBe('no-solution');
});

test('taps go round from whatever a cell shows', () => {
  const { solution, gestures } = solve({ game: 'slant', id: '2x2:d4d', marks: ['/\\', '.\\'] }, 5000);
  expect(solution).toEqual(['\\/', '/\\']);
  expect(gestures.map(({ x, y }) => `${x},${y}`)).toEqual(['0.5,0.5', '0.5,0.5', '1.5,0.5', '0.5,1.5', '0.5,1.5']);
});
