import fc from 'fast-check';
import { expect, test } from 'vitest';
import { turned } from '../rules/parts/arms.ts';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId, printId } from './rules.ts';

test.each([
  ['2x2:3311', 'solved'],
  ['2x2:3v3h1v1', 'no-solution'],
  ['2x2:3333', 'no-solution'],
  ['3x2:551111', 'no-solution'],
  ['2x2:331', 'bad-input'],
])('%s: %s', (id, expected) => expect(outcome('net', id)).toBe(expected));

test('a net that wraps has no solution without that', () => {
  expect(outcome('net', '7x5:4bd4e9c557e611895e6e89317b84a918a47')).toBe('no-solution');
});

test('a locked tile is unlocked only if it must turn', () => {
  const { gestures } = solve({ game: 'net', id: '2x2:9c21', marks: ['LL', 'LL'] }, 5000);
  expect(gestures.map(({ type, x, y }) => `${type} ${x},${y}`)).toEqual(['long-press 1.5,1.5', 'tap 1.5,1.5']);
});

test('of several solutions, the same is given however the tiles are turned', () => {
  const puzzle = parseId('2x2w:3311');
  const { solution } = solve({ game: 'net', id: printId(puzzle) }, 5000);
  fc.assert(
    fc.property(fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }), (turns) => {
      const tiles = puzzle.tiles.map((tile, cell) => turned(tile, turns[cell]));
      expect(solve({ game: 'net', id: printId({ ...puzzle, tiles }) }, 5000).solution).toEqual(solution);
    }),
    { numRuns: 20 },
  );
});
