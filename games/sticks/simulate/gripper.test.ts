import { expect, onTestFinished, test } from 'vitest';
import { Arm, BENCHES } from '../bench/clearing-rig.ts';
import { RigidPile } from './pile.ts';

const { small } = BENCHES;

async function armOver(count, drop = 'scattered') {
  const pile = await RigidPile.deal(count, drop, 1, small.set);
  onTestFinished(() => pile.free());
  return new Arm(pile, small);
}

function grasp({ a, b }, { asideMm = 0, turnDeg = 0, zMm = 0 } = {}) {
  const radians = Math.atan2(b[1] - a[1], b[0] - a[0]);
  const at = [(a[0] + b[0]) / 2 - asideMm * Math.sin(radians), (a[1] + b[1]) / 2 + asideMm * Math.cos(radians)];
  return { at, zMm, degrees: (180 * radians) / Math.PI + turnDeg };
}

test('jaws that are a little off still take a stick to the bin', async () => {
  const arm = await armOver(1);
  arm.pick(grasp(arm.pile.sticks[0], { asideMm: 0.8, turnDeg: 3 }));
  expect(arm.pile.sticks).toEqual([]);
  expect(arm.gripper).toMatchObject({ inBin: 1, held: undefined, lifts: [{ stick: 1, jawsMovedMm: 0, movedMm: 0 }] });
});

test.each([
  ['too high', { zMm: 3 }, false],
  ['beside the stick', { asideMm: 8 }, false],
  ['with a finger on the stick', { asideMm: 3.2 }, true],
])('jaws that come down %s take nothing', async (_, error, isShoved) => {
  const arm = await armOver(1);
  arm.pick(grasp(arm.pile.sticks[0], error));
  expect(arm.pile.sticks).toHaveLength(1);
  expect(arm.gripper.lifts.some(({ jawsMovedMm }) => jawsMovedMm > 0.5)).toBe(isShoved);
});

test('a bundle that is let go ends up on its mat', async () => {
  const { xMm, yMm } = small.set.mat;
  const ends = (await armOver(6, 'bundle')).pile.sticks.flatMap(({ a, b }) => [a, b]);
  expect(ends).toHaveLength(12);
  expect(ends.filter(([x, y, z]) => x < xMm[0] || x > xMm[1] || y < yMm[0] || y > yMm[1] || z > 12)).toEqual([]);
});
