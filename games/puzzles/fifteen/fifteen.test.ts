import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../../contracts/messages/failure.ts';
import { habitsOf } from '../play/habits.ts';
import { codeOf, outcome } from '../tests/outcome.ts';
import { checkRules, solve } from '../think/solve.ts';
import { parseId } from './rules.ts';
import solver from './think.ts';

const spot = (x, y, more) => ({ inGrid: [x, y], taps: 1, ...more });

test('2x2:1,2,2,0 is refused', () => expect(() => parseId('2x2:1,2,2,0')).toThrow('lacks tile 3'));

test('2x2:2,1,3,0 has no solution', () => expect(outcome('fifteen', '2x2:2,1,3,0')).toBe('no-solution'));

test('Fifteen of any size is put in order by taps in line with the gap, even if its time runs out', () => {
  const afterChecks = (left) => () => {
    if (left-- < 0) throw new Failure('timeout', 'The time is up.');
  };
  const boards = fc.tuple(fc.integer({ min: 2, max: 8 }), fc.integer({ min: 2, max: 8 })).chain(([width, height]) => {
    const tiles = [...Array(width * height).keys()];
    return fc.tuple(fc.constant(width), fc.shuffledSubarray(tiles, { minLength: tiles.length }));
  });
  fc.assert(
    fc.property(boards, ([width, shuffled]) => {
      const idOf = (tiles) => `${width}x${tiles.length / width}:${tiles}`;
      const twins = [shuffled, shuffled.map((tile) => (tile === 1 || tile === 2 ? 3 - tile : tile))];
      const solvable = twins.filter(
        (tiles) => codeOf(() => checkRules({ game: 'fifteen', id: idOf(tiles) })) === 'solved',
      );
      expect(solvable).toHaveLength(1);
      const tiles = [...solvable[0]];
      for (const { x, y } of solver.solve({ id: idOf(tiles) }, afterChecks(150)).gestures) {
        const [gap, tapped] = [tiles.indexOf(0), (y - 0.5) * width + x - 0.5];
        const isInColumn = gap % width === tapped % width;
        expect(isInColumn).not.toBe(Math.floor(gap / width) === y - 0.5);
        const step = Math.sign(tapped - gap) * (isInColumn ? width : 1);
        for (let at = gap; at !== tapped; at += step) [tiles[at], tiles[at + step]] = [tiles[at + step], 0];
      }
      expect(tiles).toEqual(tiles.map((_, at) => (at + 1) % tiles.length));
    }),
    { numRuns: 15 },
  );
});

test('Fifteen slides a whole row with one tap', () => {
  const { gestures } = solve({ game: 'fifteen', id: '4x2:0,2,3,4,1,5,6,7' }, 20_000);
  expect(gestures.map(({ x, y }) => [x, y])).toEqual([
    [0.5, 1.5],
    [3.5, 1.5],
  ]);
});

test("Fifteen's taps are doubled, except the last, and its probe must bring the gap under the stylus", () => {
  const habits = habitsOf('fifteen');
  const left = [spot(0.5, 1.5), spot(1.5, 1.5)];
  expect([left, left.slice(1)].map((rest) => habits.adapt(rest, { left: rest })[0].taps)).toEqual([2, 1]);
  const stage = (tiles) => ({ scene: { id: `2x2:${tiles}`, width: 2, height: 2 } });
  const landed = (tiles) => habits.landed([0.5, 1.5], stage('0,2,1,3'), stage(tiles));
  expect([landed('1,2,0,3'), landed('0,2,1,3')]).toEqual([true, false]);
  expect(() => landed('2,0,1,3')).toThrow('changed another cell');
});
