import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';

test.each([
  ['3x3:5gA,1,1,S3,S3,1,1', 'solved'],
  ['3x3:5gA,1,1,S3,S3,1,2', 'no-solution'],
  // Only with a loop beside the track would these counts be met.
  ['3x3:CeAb,S3,2,2,S3,3,1', 'no-solution'],
  ['3x3:5gA,1,1,3,S3,1,1', 'bad-input'],
  ['3x3:7gA,1,1,S3,S3,1,1', 'bad-input'],
  ['3x3:5gA,1,1,S3,S3,1', 'bad-input'],
])('%s: %s', (id, expected) => expect(outcome('tracks', id)).toBe(expected));

test('wrong rails and notes are cleared before a rail is laid', () => {
  const marks = ['.......', '....xx.', '...#...', '.x.....', '.......', '.o.....', '.......'];
  const { gestures, anyOrder } = solve({ game: 'tracks', id: '3x3:5gA,1,1,S3,S3,1,1', marks }, 5000);
  expect(gestures.map(({ type, x, y }) => `${type} ${x},${y}`)).toEqual([
    'long-press 2.5,0.5',
    'tap 0.5,2.5',
    'long-press 2,0.5',
    'tap 1.5,1',
    'tap 2,0.5',
    'tap 2.5,1',
  ]);
  expect(anyOrder).toBe(false);
});
