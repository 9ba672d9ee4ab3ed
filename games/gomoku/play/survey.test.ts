import { expect, test } from 'vitest';
import { rectangle } from '../../../contracts/messages/geometry.ts';
import { requirePlayable } from './survey.ts';

const geometry = { travel: { xMm: [0, 220], yMm: [0, 220], zMm: [0, 50] } };
const rig = { tray: { xMm: [15, 205], yMm: [168, 210] }, rimZMm: 2 };
const check =
  (left, front, showsTray = true) =>
  () =>
    requirePlayable({ corners: rectangle(140, 140, left, front) }, { shows: () => showsTray }, rig, geometry);

test('a board must be within reach and clear of a tray that is in view', () => {
  expect(check(40, 10)).not.toThrow();
  expect(check(90, 10)).toThrow('A corner of the board');
  expect(check(40, 40)).toThrow('expects the supply');
  expect(check(40, 10, false)).toThrow("outside the camera's view");
});
