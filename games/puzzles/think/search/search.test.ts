import { expect, test, vi } from 'vitest';
import { Failure } from '../../../../contracts/messages/failure.ts';
import { beamSearch } from './beam.ts';
import { fewMoves, remembering } from './few-moves.ts';

/** A move turns over the top of a stack of pancakes. */
const pancakes = (stack, moves = stack.map((_, at) => at + 1)) => ({
  start: Uint8Array.from(stack),
  moves: () => moves,
  play: (position, count) => void position.subarray(0, count).reverse(),
  distance: (position) => position.filter((size, at) => size !== at).length,
});
const after = (space, moves) => {
  const position = space.start.slice();
  for (const move of moves) space.play(position, move);
  return [...position];
};
const never = () => undefined;
const late = () => {
  throw new Failure('timeout', 'The time is up.');
};

test('a search that leaves nothing out finds the fewest moves', () => {
  // One of the two stacks of six that take seven turns.
  const space = pancakes([3, 5, 1, 4, 0, 2]);
  const { moves, isExhaustive } = beamSearch(space, 720, 100, never);
  expect([moves.length, isExhaustive, after(space, moves)]).toEqual([7, true, [0, 1, 2, 3, 4, 5]]);
  expect(beamSearch(space, 720, 7, never)).toMatchObject({ isExhaustive: true });
  expect(() => fewMoves(space, { effort: 0, longest: 6 }, never)).toThrow('no solution');
});

test('more effort gives a shorter answer', () => {
  const space = pancakes([7, 3, 9, 5, 1, 8, 4, 0, 6, 2]);
  const [quick, thorough] = [0, 1e5].map((effort) => fewMoves(space, { effort }, never));
  for (const moves of [quick, thorough]) expect(after(space, moves)).toEqual([...Array(10).keys()]);
  expect(thorough.length).toBeLessThan(quick.length);
});

test('when time is up, a known answer stands', () => {
  expect(fewMoves(pancakes([1, 0]), { effort: 9, known: [2, 2, 2] }, late)).toEqual([2, 2, 2]);
  expect(() => fewMoves(pancakes([1, 0]), { effort: 9 }, late)).toThrow('time is up');
});

test('a position on the way of the latest answer gets the rest of it', () => {
  const [recall, search] = [remembering(), vi.fn(() => [3, 2])];
  recall('three', pancakes([2, 0, 1]), search);
  expect(recall('three', pancakes([1, 0, 2]), search)).toEqual([2]);
  expect(search).toHaveBeenCalledTimes(1);
  expect(recall('other', pancakes([0, 1, 2]), search)).toEqual([3, 2]);
});

test('a search that goes astray near its end is mended there, and without that is given up at its broadest', () => {
  // Of 40 digits, the last four must be 1, though each 1 looks like a step back.
  const digits = {
    start: new Uint8Array(2),
    moves: ([made]) => (made < 36 ? [0] : made < 40 ? [0, 1] : []),
    play: (position, digit) => position.set([position[0] + 1, 2 * position[1] + digit]),
    distance: ([made, last]) => (last === 15 ? 0 : 1000 - 20 * made + last),
  };
  const limits = { effort: 0, broadest: 4 };
  expect(() => fewMoves(digits, limits, never)).toThrow('No solution was found');
  expect(fewMoves(digits, { ...limits, hasEndgame: true }, never).slice(-5)).toEqual([0, 1, 1, 1, 1]);
});
