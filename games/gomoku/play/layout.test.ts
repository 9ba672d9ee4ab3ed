import { expect, test } from 'vitest';
import { crowderOf, roomFor, roomToShift } from './layout.ts';

const PITCH_MM = 10.35;
const placeOf = ({ column, row }) => [column * PITCH_MM, row * PITCH_MM];
const MIDDLE = { column: 0, row: 0 };

/** Each stone is given as its column and row, and by how many millimetres it lies off that point. */
function layoutOf(stones) {
  const points = stones.map(([column, row]) => ({ column, row }));
  const onBoard = stones.map(([column, row, dx, dy]) => ({
    at: [column * PITCH_MM + dx, row * PITCH_MM + dy],
    diameterMm: 9,
  }));
  return { game: { stones: points }, grid: { pitchMm: PITCH_MM, placeOf }, onBoard };
}

const crowderIn = (layout) => crowderOf(layout, roomFor(layout, MIDDLE));
const SIDES_AND_TOP = [
  [-1, 0, 0.3, 0],
  [1, 0, -0.3, 0],
  [0, 1, 0, -0.3],
];

test('a neighbour that leans into a tight place is centred, and one that leaves room is not', () => {
  expect(crowderIn(layoutOf([...SIDES_AND_TOP, [0, -1, 0, 1.6]]))?.point).toEqual({ column: 0, row: -1 });
  expect(crowderIn(layoutOf([[0, -1, 0, 1.6]]))).toBeUndefined();
});

test('a neighbour that is hemmed in from behind is not centred again and again', () => {
  const layout = layoutOf([[0, -1, 0, 1.6], [0, -2, 0, 1.2], ...SIDES_AND_TOP]);
  const [leaning] = layout.onBoard;
  leaning.at = roomToShift(layout, leaning, { column: 0, row: -1 }).at;
  expect(roomFor(layout, MIDDLE).gapMm).toBeLessThan(0.7);
  expect(crowderIn(layout)).toBeUndefined();
});
