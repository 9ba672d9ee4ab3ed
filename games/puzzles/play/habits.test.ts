import { expect, test } from 'vitest';
import { habitsOf } from './habits.ts';
import { allButLast, visitsOf } from './tap-plan.ts';

const spot = (x, y, more) => ({ inGrid: [x, y], taps: 1, ...more });

test("a drag is made leg by leg, and Pearl's blank edges in a line become one", () => {
  const path = [
    [0.5, 0.5],
    [2.5, 0.5],
    [2.5, 1.5],
  ];
  const legs = [spot(0.5, 0.5, { to: [2.5, 0.5] }), spot(2.5, 0.5, { to: [2.5, 1.5] })];
  expect(visitsOf([{ type: 'drag', path }])).toEqual(legs);
  const edges = [spot(1, 0.5), spot(2, 0.5), spot(2.5, 1)];
  expect(habitsOf('pearl').adapt(edges, { scene: {} })).toEqual([legs[0], edges[2]]);
  expect(habitsOf('pearl').adapt(edges, { scene: { marks: ['.......', '..#....'] } })).toEqual(edges);
});

test('the touch that is kept for last is the highest, or else the last in order', () => {
  const spots = [spot(0.5, 0.5, { taps: 2 }), spot(0.5, 1.5)];
  expect(allButLast(spots, true)).toEqual([spot(0.5, 0.5), spots[1]]);
  expect(allButLast(spots, false)).toEqual([spots[0]]);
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

test("Fifteen's taps are doubled, except the last, and its probe must bring the gap under the stylus", () => {
  const habits = habitsOf('fifteen');
  const left = [spot(0.5, 1.5), spot(1.5, 1.5)];
  expect([left, left.slice(1)].map((rest) => habits.adapt(rest, { left: rest })[0].taps)).toEqual([2, 1]);
  const stage = (tiles) => ({ scene: { id: `2x2:${tiles}`, width: 2, height: 2 } });
  const landed = (tiles) => habits.landed([0.5, 1.5], stage('0,2,1,3'), stage(tiles));
  expect([landed('1,2,0,3'), landed('0,2,1,3')]).toEqual([true, false]);
  expect(() => landed('2,0,1,3')).toThrow('changed another cell');
});

test('a cell that may still be selected is not tapped until two others have been', () => {
  const habits = habitsOf('solo');
  const [entry, stage] = [spot(0.5, 0.5, { key: '3' }), { scene: { width: 4, height: 4 }, left: [] }];
  expect(habits.adapt([entry], stage)).toEqual([entry]);
  expect(habits.adapt([entry], stage)).toEqual([spot(1.5, 0.5), spot(2.5, 0.5), entry]);
  // After two rounds in vain, a second tap on a cell switches pencil marks.
  expect(habits.adapt([entry], stage).map(({ taps }) => taps)).toEqual([1, 2, 1]);
  expect(habitsOf('solo', true).adapt([entry], stage)).toHaveLength(3);
});
