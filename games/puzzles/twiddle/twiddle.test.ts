import { expect, test } from 'vitest';
import { habitsOf } from '../play/habits.ts';
import { moved } from '../rules/parts/tile-moves.ts';
import { outcome } from '../tests/outcome.ts';
import { sortingByThrees } from '../think/search/three-cycles.ts';
import { solve } from '../think/solve.ts';
import { movesOf } from './rules.ts';
import reader from './see.ts';

const inOrder = (side) => Array.from({ length: side * side }, (_, cell) => cell + 1);
const shuffled = (side, block, indices) => {
  const moves = movesOf({ width: side, height: side, block });
  return indices.reduce((tiles, index) => moved(tiles, moves[index]), inOrder(side));
};

test.each([
  ['2x2n2:2,1,3,4', 'no-solution'],
  ['3x3n2o:1d2u3u4u5u6u7u8u9u', 'no-solution'],
  ['3x3n3:2,1,3,4,5,6,7,8,9', 'no-solution'],
  ['3x3n2r:3,2,1,1,2,1,3,2,3', 'solved'],
  ['3x3n2r:3,2,1,1,2,1,3,2,2', 'bad-input'],
  ['2x2n3:1,2,3,4', 'bad-input'],
])('%s: %s', (id, expected) => expect(outcome('twiddle', id)).toBe(expected));

test.each([
  ['3x2n2o:4r1r3u5r2r6u', { type: 'tap', x: 1, y: 1 }],
  ['3x3n3:3,6,9,2,5,8,1,4,7', { type: 'long-press', x: 1.5, y: 1.5 }],
])('%s takes one touch', (id, touch) => expect(solve({ game: 'twiddle', id }, 20_000).gestures).toEqual([touch]));

test('blocks of four, which overlap widely, can exchange three tiles', () => {
  const moves = movesOf({ width: 6, height: 6, block: 4 });
  const tiles = shuffled(6, 4, [0, 5, 16, 9, 2]);
  const answer = sortingByThrees(
    moves.map(({ to }) => to),
    () => undefined,
  )(Uint8Array.from(inOrder(6), (tile) => tiles.indexOf(tile)));
  expect(answer.reduce((now, move) => moved(now, moves[move]), tiles)).toEqual(inOrder(6));
});

test.each([
  [4, 2, undefined, 2],
  [5, 3, undefined, 3],
  [6, 4, undefined, 4],
  [5, 4, '5x5n4', 4],
])('on a side of %i, blocks of %i with the preset %s are read as %i', (side, block, preset, read) => {
  const values = [...shuffled(side, block, [0, 3, 6]).map(String), ...Array(side * side).fill('.')];
  expect(reader.toId(values, { width: side, height: side }, preset)).toMatch(`n${read}:`);
});

test('a job learns the size of the blocks from a move, and then looks again', () => {
  const habits = habitsOf('twiddle');
  const stage = (block, indices) => ({ scene: { id: `5x5n${block}:${shuffled(5, 4, indices)}`, width: 5, height: 5 } });
  expect(habits.hints(stage(2, [0]).scene).preset).toBe('5x5n2');
  expect(habits.confirm(stage(2, [0, 4]), stage(2, [0]))).toBe(false);
  expect(habits.hints(stage(2, [0, 4]).scene).preset).toBe('5x5n4');
  expect(habits.confirm(stage(4, [0, 4]), stage(2, [0, 4]))).toBe(true);
});
