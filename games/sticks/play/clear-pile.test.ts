import { expect, test } from 'vitest';
import { wristFor } from '../../../lib/head/arm.ts';
import { advanceClearing, newClearing } from '../schemas/clearing.ts';
import { planPile } from '../think/plan.ts';
import { clearPile } from './clear-pile.ts';
import { robotLifter } from './robot-lifter.ts';
import { changesBetween } from './tracking.ts';

const stick = (id, y, more) => ({ id, a: [0, y], b: [600, y], widthPx: 10, colour: '#c03030', ...more });
const pileOf = (...sticks) => ({ game: 'sticks', sticks, crossings: [] });

test('a stick keeps its id when it stays, shows more of itself or rolls; one that comes to light gets a new id', () => {
  const before = [stick(4, 0), stick(5, 100, { b: [400, 100] }), stick(6, 200), stick(7, 300)];
  const after = pileOf(stick(1, 2), stick(2, 100), stick(3, 215), stick(4, 500, { colour: '#3030c0' }));
  const { pile, gone, moved } = changesBetween(before, after, { taken: 7, lastId: 9 });
  expect({ ids: pile.sticks.map(({ id }) => id), gone, moved }).toEqual({ ids: [4, 5, 6, 10], gone: [7], moved: [6] });
});

test('the wrist meets a stick from whichever end it can', () => {
  const tool = { type: 'gripper', wrist: { degrees: [90, -90] } };
  const turns = [-170, -90, 30, 135].map((degrees) => wristFor(degrees, tool)[0].degrees);
  expect(turns).toEqual([10, -90, 30, -45]);
});

/** The jaws take any stick but those at `stuck`. `shown` is what the camera makes of the table at each look. */
function play(heights, stuck = [], shown = (heights) => heights, { hands = 0, left } = {}) {
  const [events, perspective] = [[], { pointAt: (pixel) => pixel }];
  let [clearing, looks] = [{ ...newClearing(), pile: left, lastId: left?.sticks.length ?? 0 }, 0];
  const lifter = robotLifter({
    async look() {
      const sticks = shown(heights, looks++).map((y, at) => stick(at + 1, y));
      return { perspective, pile: sticks.length ? pileOf(...sticks) : undefined };
    },
    plan: async (pile) => planPile(pile),
    pick: async ({ at }) =>
      hands-- > 0 ? 'hindered' : void (heights = heights.filter((y) => y !== at[1] || stuck.includes(y))),
  });
  async function record(event) {
    clearing = advanceClearing(clearing, event);
    if (['lifted', 'missed'].includes(event.type)) events.push(`${event.type} ${event.stick}`);
  }
  return { events, outcome: clearPile(lifter, { clearing: () => clearing, record }) };
}

test('a stick that the jaws keep missing waits for the others, and then pauses the job', async () => {
  const { events, outcome } = play([0, 100], [0]);
  await expect(outcome).rejects.toMatchObject({ code: 'no-progress', message: expect.stringContaining('stick 1') });
  expect(events.slice(0, 5)).toEqual(['missed 1', 'missed 1', 'missed 1', 'lifted 2', 'missed 1']);
});

test('a table that is bare from the start was not cleared', async () => {
  await expect(play([]).outcome).rejects.toThrow('No sticks lie on the table');
  await expect(play([0]).outcome).resolves.toBe('cleared');
});

test('a reading that flickers does not pass for progress', async () => {
  const { events, outcome } = play([0], [0], (heights, looks) => (looks % 2 ? [...heights, 100] : heights));
  await expect(outcome).rejects.toMatchObject({ code: 'no-progress', message: expect.stringContaining('not shrink') });
  expect(events).toHaveLength(20);
});

test('a pile that vanishes at once pauses the job, and none of it counts as lifted', async () => {
  const { events, outcome } = play([0, 100, 200, 300], [], (heights, looks) => (looks > 0 ? [] : heights));
  await expect(outcome).rejects.toMatchObject({ code: 'unsure', message: expect.stringContaining('gone from view') });
  expect(events).toEqual([]);
});

test('a lift that a hand kept from happening is no miss, however often', async () => {
  const { events, outcome } = play([0], [], undefined, { hands: 30 });
  expect([await outcome, events]).toEqual(['cleared', ['lifted 1']]);
});

test('a resumed job lifts what is left of its own pile, and nothing of another', async () => {
  const left = pileOf(...[0, 100, 200, 300, 400].map((y, at) => stick(at + 1, y)));
  await expect(play([0, 100, 200, 350], [], undefined, { left }).outcome).resolves.toBe('cleared');
  const { events, outcome } = play([50, 150, 250, 350], [], undefined, { left });
  await expect(outcome).rejects.toMatchObject({ code: 'table-changed' });
  expect(events).toEqual([]);
});
