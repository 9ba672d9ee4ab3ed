import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test.each([
  ['3:0U,0,0,0,0,0,0,0,0,', 'points off the grid'],
  ['3:0R,0L,0,0,0,0,0,0,0,', 'contradict'],
  ['3a:0R,0,0,0,0,0,0,0,0,', 'contradict'],
  ['3:4,0,0,0,0,0,0,0,0,', 'from 1 to 3, but one is 4'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test('where Adjacent has no bar, neighbours do not differ by one', () => {
  expect(outcome('unequal', '3:0,0,0,0,0,0,0,0,0,')).toBe('several-solutions');
  expect(outcome('unequal', '3a:0,0,0,0,0,0,0,0,0,')).toBe('no-solution');
});

test('from ten a side on, the keys count from 0', () => {
  const cells = Array.from({ length: 100 }, (_, cell) => (cell === 0 ? 0 : ((cell + Math.floor(cell / 10)) % 10) + 1));
  const { solution, gestures } = solve({ game: 'unequal', id: `10:${cells.join()},` }, 20_000);
  expect([solution[0], gestures[1]]).toEqual(['0123456789', { type: 'key', key: '0' }]);
});
