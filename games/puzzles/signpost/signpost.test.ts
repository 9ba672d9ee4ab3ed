import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';

test.each([
  ['2x2:1ce4ag', 'solved'],
  ['2x2:1c3e4ag', 'no-solution'],
  ['2x2:1c1e4ag', 'no-solution'],
  ['2x2:ceag', 'several-solutions'],
  ['2x2:1ce5ag', 'bad-input'],
  ['2x2:1ce4a', 'bad-input'],
])('%s: %s', (id, expected) => expect(outcome('signpost', id)).toBe(expected));

test('a grid that is too large is refused', () =>
  expect(outcome('signpost', `26:${'a'.repeat(676)}`)).toBe('too-large'));

const dragsFrom = (marks) =>
  solve({ game: 'signpost', id: '3x2:1cce6agg', marks }, 5000).gestures.map(({ path }) => path.join(' '));

test('no drag is made for a link that is there, or that the app makes by itself', () => {
  expect(dragsFrom(['. a a+1', '. b+1 b'])).toEqual(['0.5,0.5 1.5,0.5', '2.5,0.5 2.5,1.5']);
});

test('a wrongly numbered cell is first dragged off the grid', () => {
  expect(dragsFrom(['. . 2', '. 5 4'])).toEqual(['2.5,0.5 3.3,0.5', '0.5,0.5 1.5,0.5', '1.5,0.5 2.5,0.5']);
});
