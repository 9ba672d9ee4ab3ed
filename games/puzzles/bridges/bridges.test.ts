import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { settle } from '../think/settle.ts';
import { parseId, printMarks, spansOf } from './rules.ts';
import reader from './see.ts';

test.each([
  ['3x3m2:2a2c2a2', 'solved'],
  ['3x3m2L:2a2c2a2', 'no-solution'],
  ['3x3m2:3a3c3a3', 'several-solutions'],
  ['3x3m2:1a1c1a1', 'no-solution'],
  ['3x3m2:a1a1a1a1a', 'no-solution'],
  ['3x3m2:3a3f', 'no-solution'],
  ['3x3m3:3a3f', 'solved'],
  ['3x3m5:3a3f', 'bad-input'],
  ['3x3m2:11g', 'bad-input'],
])('%s: %s', (id, expected) => expect(outcome('bridges', id)).toBe(expected));

// The spans are the upper, the left, the right and the lower one. The left has no bridge.
const id = '3x3m2:1a3c1a3';
const solveFrom = (spans, locked) =>
  solve({ game: 'bridges', id, marks: printMarks(parseId(id), spansOf(parseId(id)), [...spans], locked) }, 5000);

test('islands are unlocked and wrong bridges removed before any is built', () => {
  const { gestures, anyOrder } = solveFrom('1211', [0]);
  expect(gestures.map(({ path, x, y }) => (path ? `${path[0]} ${path.at(-1)}` : `tap ${x},${y}`))).toEqual([
    'tap 0.5,0.5',
    '0.5,0.5 0.5,1.5',
    '2.5,0.5 2.5,1.5',
  ]);
  expect(anyOrder).toBe(false);
});

test('crosses may stay unless a bridge belongs there', () => {
  expect(solveFrom('1x21').gestures).toEqual([]);
  expect(() => solveFrom('x.21')).toThrow('row 1, column 2');
});

test.each([
  ['3x3m2:2a2f', '3x3m2:2a2f'],
  ['3x3m2:3a3f', '3x3m3:3a3f'],
  ['3x3m2:4a4f', '3x3m4:4a4f'],
])('the rules tell that a picture of %s is %s', (seen, meant) => {
  const alternatives = reader.unseen(seen).map((other) => ({ game: 'bridges', cells: [], ...other }));
  expect(settle({ game: 'bridges', id: seen, alternatives }, 5000).id).toBe(meant);
});
