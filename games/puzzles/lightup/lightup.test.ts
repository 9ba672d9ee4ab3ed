import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test.each([
  ['7x7:abc', 'describes 6 cells'],
  ['99x99:a', 'from 2 to 64'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test.each([
  ['2x2:d', 'several-solutions'],
  ['2x2:2c', 'solved'],
  ['2x2:1c', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('lightup', id)).toBe(expected));

test('a wrong piece is tapped away, a wrong note is pressed into a piece, and the rest stays', () => {
  expect(solve({ game: 'lightup', id: '2x2:2c', marks: ['.x', 'LL'] }, 1000).gestures).toEqual([
    { type: 'long-press', x: 1.5, y: 0.5 },
    { type: 'tap', x: 1.5, y: 1.5 },
  ]);
});
