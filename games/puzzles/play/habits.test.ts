import { expect, test } from 'vitest';
import { habitsOf } from './habits.ts';
import { allButLast } from './tap-plan.ts';

const spot = (x, y, more) => ({ inGrid: [x, y], taps: 1, ...more });

test('the touch that is kept for last is the highest, or else the last in order', () => {
  const spots = [spot(0.5, 0.5, { taps: 2 }), spot(0.5, 1.5)];
  expect(allButLast(spots, true)).toEqual([spot(0.5, 0.5), spots[1]]);
  expect(allButLast(spots, false)).toEqual([spots[0]]);
});

test('of the highest touches, the one kept for last is the nearest to where the route begins', () => {
  const spots = [spot(0.5, 1.5), spot(7.5, 0.5), spot(1.5, 0.5), spot(4.5, 0.5)];
  expect(allButLast(spots, true)).toEqual(spots.toSpliced(2, 1));
});

test('a probe has landed when less is left at its place, and strayed when anything else changed', () => {
  const [aimed, other] = [spot(0.5, 0.5), spot(1.5, 0.5)];
  const landed = (...left) => habitsOf('range').landed(aimed.inGrid, { left: [aimed, other] }, { left });
  expect([landed({ ...other, at: [9, 9] }), landed(other, aimed), landed({ ...aimed, isLong: true }, other)]).toEqual([
    true,
    false,
    false,
  ]);
  expect(() => landed(aimed)).toThrow('changed another cell');
});
