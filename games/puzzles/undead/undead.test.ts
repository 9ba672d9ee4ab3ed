import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test.each([
  ['2x2:1,1,1,LRb,0,0,0,0,0,0,0,0', '3 monsters, but 2 cells'],
  ['2x2:1,1,0,LRb,0,0', 'end with 8 counts'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test('a monster on a line of sight that crosses itself is seen twice', () => {
  // From the top, the middle column leads round three mirrors, and out to the left through the centre again.
  const id = (count) => `3x3:0,0,6,eLaLR,3,${count},1,3,1,0,0,1,3,1,4,3`;
  expect(solve({ game: 'undead', id: id(4) }, 20_000).solution).toEqual(['zzz', 'zz.', 'z..']);
  expect(outcome('undead', id(3))).toBe('no-solution');
});
