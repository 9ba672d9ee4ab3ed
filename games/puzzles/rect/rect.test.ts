import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test('clues that do not cover the grid are refused', () => expect(() => parseId('2x2:3c')).toThrow('add up to 3'));

test.each([
  ['2x2:2b2', 'several-solutions'],
  ['2x2:2_2b', 'solved'],
  ['2x2:3b1', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('rect', id)).toBe(expected));

test('a rectangle that its neighbours draw gets a drag only to clear it', () => {
  const drags = (marks) =>
    solve({ game: 'rect', id: '3x2:2_2_2c', marks }, 20_000).gestures.map(({ path }) => path.join());
  expect(drags()).toEqual(['1.25,0.25,1.75,1.75']);
  expect(drags(['.......', '.......', '.#.....', '.......', '.......'])).toEqual([
    '0.25,0.25,0.75,1.75',
    '2.25,0.25,2.75,1.75',
  ]);
});
