import { expect, test } from 'vitest';
import { moved } from '../rules/parts/tile-moves.ts';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { movesOf, parseId, printId } from './rules.ts';

test('wires that do not pair up have no solution', () =>
  expect(outcome('netslide', '3x3:8413e8765')).toBe('no-solution'));

test('walls that cut a cell off leave no solution', () =>
  expect(outcome('netslide', '3x3:8vh413e8769')).toBe('no-solution'));

test('each tap leaves one fewer, and the last makes the net', () => {
  const puzzle = parseId('3x3:8413e8769');
  const answer = (tiles) => solve({ game: 'netslide', id: printId({ ...puzzle, tiles }) }, 20_000);
  const { gestures, solution } = answer(puzzle.tiles);
  expect(gestures.length).toBeGreaterThan(1);
  let { tiles } = puzzle;
  gestures.forEach(({ x, y }, done) => {
    tiles = moved(
      tiles,
      movesOf(puzzle).find(({ at }) => at[0] === x && at[1] === y),
    );
    expect(answer(tiles).gestures).toEqual(gestures.slice(done + 1));
  });
  expect(tiles.map((tile) => tile.toString(16)).join('')).toBe(solution.join(''));
});
