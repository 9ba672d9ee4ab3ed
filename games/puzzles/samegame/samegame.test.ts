import { expect, test } from 'vitest';
import { cellAt } from '../rules/grid.ts';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { groupsOf, parseId, without } from './rules.ts';
import samples from './samples.ts';

test.each(samples.ids)('%s is cleared by two taps on each group', (id) => {
  let puzzle = parseId(id);
  const cells = solve({ game: 'samegame', id }, 20_000).gestures.map(({ x, y }) => cellAt(puzzle, [x, y]));
  for (let at = 0; at < cells.length; at += 2) {
    expect(cells[at + 1]).toBe(cells[at]);
    puzzle = without(
      puzzle,
      groupsOf(puzzle).find((group) => group.includes(cells[at])),
    );
  }
  expect(Math.max(...puzzle.colours)).toBe(0);
});

test('a group that is selected needs one tap', () => {
  expect(solve({ game: 'samegame', id: '2x2c3s2:0,0,1,1', marks: ['..', 'oo'] }, 20_000).gestures).toHaveLength(1);
});

test.each([
  ['2x2c3s2:1,2,2,1', 'no-solution'],
  ['2x2c3s2:1,1,1,2', 'no-solution'],
  ['2x2c3s2:1,1,0,0', 'bad-input'],
  ['2x2c3s2:4,4,1,1', 'bad-input'],
])('%s is %s', (id, code) => expect(outcome('samegame', id)).toBe(code));
