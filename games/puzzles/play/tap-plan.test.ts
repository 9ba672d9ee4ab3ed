import { expect, test } from 'vitest';
import { rectangle } from '../../../contracts/messages/geometry.ts';
import { gridToTable, planTaps, visitsOf } from './tap-plan.ts';

const picture = { widthPx: 200, heightPx: 200 };
const scene = { width: 2, height: 2, corners: rectangle(40, 40, 100, 100), picture };
const geometry = {
  travel: { xMm: [0, 200], yMm: [0, 200], zMm: [0, 50] },
  table: { movesIn: [], carriesCamera: false },
  tool: { type: 'stylus', touchZMm: 8 },
  look: { xMm: 200, yMm: 30 },
  calibration: {
    ...picture,
    distortion: 0,
    takenAt: { xMm: 0, yMm: 0 },
    points: rectangle(200, 200).map(([x, y]) => ({ pixel: [x, y], mm: [x, 200 - y] })),
  },
};
const tap = (x, y) => ({ type: 'tap', x, y });
const decision = { gestures: [tap(0.5, 0.5), tap(0.5, 0.5), tap(1.5, 1.5)], anyOrder: true };
const plan = (changes, anyOrder = true) =>
  planTaps({ ...decision, anyOrder }, gridToTable(scene, { ...geometry, ...changes }), { ...geometry, ...changes }).map(
    ({ at, taps }) => [...at, taps],
  );

test('taps become millimetres, and are reordered only where the game allows it', () => {
  expect(plan({})).toEqual([
    [130, 70, 1],
    [110, 90, 2],
  ]);
  expect(plan({}, false)).toEqual([
    [110, 90, 2],
    [130, 70, 1],
  ]);
});

test('a moving bed slides under a camera on the frame, but not under one that it carries', () => {
  expect(plan({ table: { movesIn: ['y'], carriesCamera: false } })[0]).toEqual([130, 100, 1]);
  expect(plan({ table: { movesIn: ['y'], carriesCamera: true } })[0]).toEqual([130, 70, 1]);
});

test('one cell out of reach refuses the whole plan', () => {
  expect(() => plan({ travel: { ...geometry.travel, xMm: [0, 120] } })).toThrow('X 130 mm is outside');
  expect(() => plan({ playArea: { xMm: [0, 200], yMm: [80, 200] } })).toThrow('outside the play area');
});

test('a drag is lifted only where it turns', () => {
  const path = [
    [0, 0],
    [0.7, 0],
    [1, 0],
    [1, 2],
  ];
  expect(visitsOf([{ type: 'drag', path }]).map(({ inGrid, to }) => `${inGrid} ${to}`)).toEqual(['0,0 1,0', '1,0 1,2']);
});
