import { expect, test } from 'vitest';
import { cellAt } from '../rules/grid.ts';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { afterTap, parseId } from './rules.ts';
import samples from './samples.ts';

test.each(samples.ids)('the taps light every square of %s', (id) => {
  const puzzle = parseId(id);
  const taps = solve({ game: 'flip', id }, 20_000).gestures.map(({ x, y }) => cellAt(puzzle, [x, y]));
  expect(taps.reduce(afterTap, puzzle).dark).not.toContain(true);
});

test('of several answers, the shortest is given', () => {
  // Either tap of a row flips that row, and the last flips both.
  expect(solve({ game: 'flip', id: '2x2:cc3f,f' }, 20_000).solution).toEqual(['..', '.x']);
  expect(outcome('flip', '2x2:cc3f,8')).toBe('no-solution');
});
