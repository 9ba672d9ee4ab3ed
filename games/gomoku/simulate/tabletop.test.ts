import { describe, expect, test } from 'vitest';
import { Deal } from '../../../contracts/lab/simulation.ts';
import { distance } from '../../../contracts/messages/geometry.ts';
import { SKEW } from '../../../lib/simulation/mechanics.ts';
import { World } from '../../../services/simulator/world.ts';

const { signal } = new AbortController();

/** A 9x9 board under a machine without play, on which nothing goes wrong unless it is told to. */
async function setUp(deal = {}, given = {}) {
  const faults = { backlashMm: 0, lostStepRate: 0, failedPickRate: 0, dropRate: 0, zSlipRate: 0, ...given };
  const world = new World(faults, 1000, () => {});
  await world.deal(Deal.parse({ game: 'gomoku', seed: 1, gomoku: { size: 9 }, ...deal }));
  const { mechanics } = world;
  const move = (to) => mechanics.travel({ ...mechanics.motorPosition(), ...to }, 100, signal);
  const over = ([x, y], dx = 0) => move({ xMm: x + dx - SKEW * y, yMm: y });
  const truth = () => world.report().gomoku;
  const pump = (duty) => (mechanics.outputs.pump = duty);
  return {
    world,
    move,
    over,
    truth,
    pump,
    hand: (errand) => world.run(errand),
    hits: () => world.report().collisions.map(({ what }) => what),
    stoneOn: (name) => truth().stones.find(({ point }) => point === name),
    async pick(at = truth().stones.find(({ point }) => !point).at, dx = 0) {
      await over(at, dx);
      await move({ zMm: 4 });
      pump(1);
      await move({ zMm: 12 });
    },
  };
}

const leastGap = ({ stones, stoneMm }) =>
  Math.min(...stones.flatMap((a, index) => stones.slice(0, index).map((b) => distance(a.at, b.at)))) - stoneMm;

describe('a deal', () => {
  test('lays the moves and fills the tray, the same for the same seed', async () => {
    const deal = { id: 'a1 b9 i9', gomoku: { size: 9, colour: 'black' }, trayStones: 40 };
    const truth = (await setUp(deal)).truth();
    expect(truth).toMatchObject({ rows: ['.O......X', ...Array(7).fill('.........'), 'X........'], inTray: 40 });
    expect(truth.stones.filter(({ colour }) => colour === 'black')).toHaveLength(42);
    expect(leastGap(truth)).toBeGreaterThan(0);
    expect((await setUp(deal)).truth()).toEqual(truth);
    expect((await setUp({ ...deal, seed: 2 })).truth().corners).not.toEqual(truth.corners);
  });

  test.each([
    [{ id: 'h8 h8' }, 'occupied'],
    [{ stoneMm: 20 }, 'largest that fit'],
    [{ trayStones: 200 }, 'The tray holds'],
  ])('of %j is refused, and changes nothing', async (deal, cause) => {
    const { world, truth } = await setUp({ id: 'e5' });
    const before = truth();
    await expect(world.deal({ game: 'gomoku', ...deal })).rejects.toThrow(cause);
    expect(truth()).toEqual(before);
  });
});

describe('the cup', () => {
  test('carries a stone from the tray to a point, with most of its offset', async () => {
    const { pick, over, move, pump, truth, hits, stoneOn } = await setUp({ trayStones: 10 });
    await pick(undefined, 2);
    await over(truth().corners[0]);
    await move({ zMm: 4 });
    pump(0);
    await move({ zMm: 12 });
    expect(stoneOn('a9')).toMatchObject({ colour: 'white', offsetMm: [expect.closeTo(-1.4), expect.closeTo(0)] });
    expect(truth()).toMatchObject({ inTray: 9, picks: 1, held: undefined });
    expect(hits()).toEqual([]);
  });

  test('takes nothing far from the centre, or when it leaks', async () => {
    const { world, pick, truth, stoneOn } = await setUp({ id: 'e5' });
    await pick(stoneOn('e5').at, 4);
    world.faults.failedPickRate = 1;
    await pick();
    expect(truth()).toMatchObject({ picks: 0, failedPicks: 1, held: undefined });
    world.faults.failedPickRate = 0;
    await pick();
    expect(truth().held).toMatchObject({ colour: 'white' });
  });

  test('drops stones on the way, and they never lie on one another', async () => {
    const { pick, over, truth } = await setUp({}, { dropRate: 1 });
    for (let round = 0; round < 5; round++) await pick().then(() => over([200, 190]));
    expect(truth()).toMatchObject({ drops: 5, stones: { length: 45 } });
    expect(leastGap(truth())).toBeGreaterThanOrEqual(0);
  });

  test.each([
    [
      'an empty cup passes over a stone',
      false,
      [
        [-20, 7.5],
        [20, 7.5],
      ],
      [],
    ],
    [
      'but not through it',
      false,
      [
        [-20, 3],
        [20, 3],
      ],
      ['stone'],
    ],
    ['nor does it press deep', false, [[0, 2]], ['stone-crush']],
    [
      'a carried stone clears another',
      true,
      [
        [-20, 9.5],
        [20, 9.5],
      ],
      [],
    ],
    [
      'but not at the height of an empty cup',
      true,
      [
        [-20, 7.5],
        [20, 7.5],
      ],
      ['stone'],
    ],
    ['it is set down beside a neighbour', true, [[12.2, 4]], []],
    ['but not against it', true, [[11, 4]], ['stone-overlap']],
  ])('%s', async (_name, isCarrying, legs, expected) => {
    const { pick, over, move, hits, stoneOn } = await setUp({ id: 'e5' });
    if (isCarrying) await pick();
    for (const [dx, zMm] of legs) await over(stoneOn('e5').at, dx).then(() => move({ zMm }));
    expect(hits()).toEqual(expected);
  });

  test('finds the next stone at a feed', async () => {
    const { pick, over, pump, truth } = await setUp({ supply: 'feed' });
    await pick([80, 180]);
    await over([110, 100]);
    pump(0);
    await pick([80, 180]);
    expect(truth()).toMatchObject({ picks: 2, stones: { length: 1 } });
  });
});

test('Z slips until it is homed', async () => {
  const { world, move } = await setUp({}, { zSlipRate: 1 });
  await move({ xMm: 5, zMm: 15 });
  expect(world.report().zSlips).toBe(1);
  expect(world.report().head.zMm).toBeGreaterThanOrEqual(18);
  await world.mechanics.seekSwitch('zMm', 0, 20, signal);
  world.faults.zSlipRate = 0;
  await move({ zMm: 10 });
  expect(world.report().head.zMm).toBeCloseTo(10);
});

describe.concurrent('the hand', () => {
  test('places a stone imprecisely, moves it, and lifts it', async () => {
    const { hand, stoneOn, truth } = await setUp();
    await hand({ type: 'place', point: 'c3' });
    expect(stoneOn('c3').colour).toBe('black');
    expect(Math.hypot(...stoneOn('c3').offsetMm) / truth().pitchMm).toBeCloseTo(0.07, 1);
    await expect(hand({ type: 'place', point: 'c3' })).rejects.toThrow('already lies on c3');
    await expect(hand({ type: 'remove', point: 'j1' })).rejects.toThrow('off the 9x9 board');
    await hand({ type: 'move', from: 'c3', to: 'a1' });
    expect(truth().rows.join('')).toMatch(/^\.{72}X\.{8}$/);
    await hand({ type: 'remove', point: 'a1' });
    expect(truth().rows.join('')).not.toContain('X');
  });

  test('lingers until it is told to leave, and motion meanwhile is counted', async () => {
    const { hand, move, truth } = await setUp();
    await move({ xMm: 10 });
    const lingering = hand({ type: 'linger' });
    await move({ xMm: 10 });
    await move({ xMm: 40 });
    expect(truth().hand.inView).toBe(true);
    await Promise.all([hand({ type: 'leave' }), lingering]);
    await move({ xMm: 90 });
    // 300 ms at full speed, and 20 that speeding up and braking cost.
    expect(truth().hand).toEqual({ inView: false, visits: 1, movedMm: 30, longestMovingMs: expect.closeTo(320) });
  });
});
