import { expect, test } from 'vitest';
import { settle } from './settle.ts';
import './solve.ts';

const [PROPER, OTHER_PROPER, CONTRADICTORY, OPEN] = ['2x2:2c', '2x2:c2', '2x2:1c', '2x2:d'];
const sceneOf = (id, doubtful, ...others) => ({
  game: 'lightup',
  id,
  width: 2,
  height: 2,
  doubtful,
  alternatives: others.map(([other, cost]) => ({
    game: 'lightup',
    id: other,
    marks: ['..', 'L.'],
    cost,
    cells: [[1, 1]],
  })),
});

test('the likeliest reading with one solution wins, with its marks', () => {
  const scene = sceneOf(CONTRADICTORY, [[0, 0]], [OPEN, 1], ['2x2:?', 1], [PROPER, 2], [OTHER_PROPER, 5.5]);
  expect(settle(scene, 1000)).toEqual({ game: 'lightup', id: PROPER, marks: ['..', 'L.'], width: 2, height: 2 });
});

test.each([
  [sceneOf(PROPER, [[1, 1]], [OTHER_PROPER, 1]), 'unsure', 'two proper puzzles. In doubt: row 2, column 2.'],
  [
    sceneOf(
      CONTRADICTORY,
      [
        [0, 1],
        [2, 0],
      ],
      [OPEN, 1],
    ),
    'unsure',
    'row 2, column 1; the count of row 1.',
  ],
  [sceneOf(CONTRADICTORY, []), 'no-solution', 'no solution'],
  [{ ...sceneOf(CONTRADICTORY, []), isGuess: true }, 'unknown-game', 'looks like lightup, but as that it has no'],
  [sceneOf(OPEN, undefined), 'several-solutions', 'more than one'],
])('what the rules cannot settle is refused: %#', (scene, code, words) => {
  expect(() => settle(scene, 1000)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(words) }));
});

test('a reading that could not be checked in time does not lose to a less likely one', () => {
  expect(() => settle(sceneOf(PROPER, [], [OTHER_PROPER, 9]), -1)).toThrow('did not finish');
});
