import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../../../contracts/messages/failure.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { moved, shiftsOf } from '../../rules/parts/tile-moves.ts';
import { homesOf } from './homes.ts';
import { sortTiles } from './sort-tiles.ts';
import { sortingByThrees } from './three-cycles.ts';

const shifts = (width, height) => shiftsOf({ width, height }, () => 'any');
const never = () => undefined;

test('exchanges of three sort whatever can be sorted, and the rest is refused', () => {
  for (const [width, height] of [
    [5, 5],
    [4, 3],
  ]) {
    const [moves, goal] = [shifts(width, height), range(width * height)];
    const sort = sortingByThrees(
      moves.map(({ to }) => to),
      never,
    );
    fc.assert(
      fc.property(fc.shuffledSubarray(goal, { minLength: goal.length }), (tiles) => {
        const answer = sort(Uint8Array.from(goal, (tile) => tiles.indexOf(tile)));
        if (answer) expect(answer.reduce((now, move) => moved(now, moves[move]), tiles)).toEqual(goal);
        else expect(() => homesOf({ moves, tiles, goal })).toThrow('two tiles are swapped');
      }),
      { numRuns: 10 },
    );
  }
});

test('tiles that are alike trade homes where no moves could swap two', () => {
  const goal = [1, 2, 3, 4, 5, 6, 7, 8, 8];
  expect(homesOf({ moves: shifts(3, 3), tiles: [2, 1, ...goal.slice(2)], goal })).toEqual([1, 0, 2, 3, 4, 5, 6, 8, 7]);
});

test('a large board is sorted even if time runs out during the search', () => {
  const [goal, moves] = [range(36), shifts(6, 6)];
  let checks = 0;
  const checkTime = () => {
    if (checks++ > 400) throw new Failure('timeout', 'The time is up.');
  };
  const tiles = goal.map((cell) => (cell * 11) % 36);
  const answer = sortTiles('large', { width: 6, height: 6, moves, tiles }, () => goal, checkTime);
  expect([answer.reduce(moved, tiles), checks > 400]).toEqual([goal, true]);
});
