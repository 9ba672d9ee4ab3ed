import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flipped } from '../rules/flip.ts';
import { distanceTo, meetingOf } from '../rules/segments.ts';
import { isPlanFor, PilePlan } from '../schemas/scene.ts';
import { planPile } from './plan.ts';

const across = (y, left = 0) => [left, y, left + 600, y];
const down = (x, top = 0) => [x, top, x, top + 600];

/** Sticks are numbered from 1; each pair is a top, a bottom and perhaps a confidence. */
const pileOf = (ends, pairs) => ({
  sticks: ends.map(([x0, y0, x1, y1], index) => ({
    id: index + 1,
    a: [x0, y0],
    b: [x1, y1],
    widthPx: 10,
    colour: '#808080',
  })),
  crossings: pairs.map(([top, bottom, confidence = 1]) => ({ top, bottom, confidence })),
});

test('isolated sticks go first, and so do those that become isolated', () => {
  const ends = [across(100), down(100), across(100, 1000), down(1100), across(2000)];
  const { order, lifts } = planPile(
    pileOf(ends, [
      [1, 2],
      [3, 4],
    ]),
  );
  expect([
    [5, 1, 2, 3, 4],
    [5, 3, 4, 1, 2],
  ]).toContainEqual(order);
  expect(lifts[0]).toEqual({ stick: 5, difficulty: 0, grip: [300, 2000], jawHeight: 0, under: [], moves: [] });
});

// Stick 2 is a see-saw on stick 1, and is heavier on the right. Stick 3 sits on its left arm.
const seeSaw = (pivotX, riderX) => [down(pivotX, -300), across(0), down(riderX, -200)];

test('a stick imparts load only if its weight and lever arm tip the balance', () => {
  const pairs = [
    [2, 1],
    [3, 2],
  ];
  const tipped = planPile(pileOf(seeSaw(260, 30), pairs));
  expect(tipped.loadImparting).toEqual([3]);
  expect(tipped.lifts[0].moves).toEqual([2]);
  expect(planPile(pileOf(seeSaw(100, 30), pairs)).loadImparting).toEqual([]);
});

test('of two riders, the one whose going leaves the see-saw as it is goes first', () => {
  const plan = planPile(
    pileOf(
      [down(330, -300), across(0), down(200, -200), down(590, -280)],
      [
        [2, 1],
        [3, 2],
        [4, 2],
      ],
    ),
  );
  expect(plan.loadImparting).toEqual([4]);
  expect(plan.order.slice(0, 2)).toEqual([3, 4]);
});

test('a stick on the table waits for a raised one that lies against it', () => {
  // Stick 3 crosses stick 2 near its left end, which so overhangs the end of stick 1.
  const ends = (gap) => [[10, 100 + gap, 600, 200], down(60, -500), [0, 100, 600, 0]];
  expect(planPile(pileOf(ends(40), [[3, 2]])).order[0]).toBe(1);
  const plan = planPile(pileOf(ends(7), [[3, 2]]));
  expect(plan.order[0]).toBe(3);
  expect(plan.loadImparting).toEqual([1]);
});

test('a ring is reported with its way in, and a flip undoes it', () => {
  const ring = pileOf(
    [across(150), down(450), across(450), down(150)],
    [
      [1, 2],
      [2, 3],
      [3, 4, 0.6],
      [4, 1],
    ],
  );
  const plan = planPile(ring);
  expect(plan.interwoven).toEqual([plan.order]);
  expect(plan.lifts[0]).toMatchObject({ stick: 4, under: [3] });
  expect(planPile(flipped(ring, [4, 3]))).toMatchObject({ order: [4, 1, 2, 3], interwoven: [] });
  expect(() => flipped(ring, [1, 3])).toThrow('Sticks 1 and 3 do not cross');
  expect(() => flipped(ring, [1, 9])).toThrow('There is no stick 9');
});

test('doubt makes a lift harder and later, and the grip leaves a crossing in the middle', () => {
  const ends = [across(100), down(300), across(100, 1000), down(1300)];
  const { lifts } = planPile(
    pileOf(ends, [
      [1, 2, 0.6],
      [3, 4],
    ]),
  );
  expect(lifts.map(({ stick }) => stick)).toEqual([3, 4, 1, 2]);
  expect(lifts[2].difficulty).toBeGreaterThan(lifts[0].difficulty + 0.3);
  expect(Math.abs(lifts[0].grip[0] - 1300)).toBeGreaterThanOrEqual(18);
  expect(Math.abs(lifts[0].grip[0] - 1300)).toBeLessThan(50);
});

test('any pile, even one that cannot be built, gets a whole plan that lifts from under only in a ring', () => {
  const stick = fc.tuple(fc.nat(300), fc.nat(300), fc.nat(35));
  fc.assert(
    fc.property(fc.array(stick, { minLength: 1, maxLength: 9 }), fc.infiniteStream(fc.boolean()), (places, coins) => {
      const pile = pileOf(
        places.map(([x, y, turn]) => [x, y, x + 600 * Math.cos(turn / 20), y + 600 * Math.sin(turn / 20)]),
        [],
      );
      for (const one of pile.sticks) {
        for (const other of pile.sticks.filter((other) => other.id < one.id && meetingOf(one, other).apart < 8)) {
          const [top, bottom] = coins.next().value ? [one.id, other.id] : [other.id, one.id];
          pile.crossings.push({ top, bottom, confidence: 0.9 });
        }
      }
      const plan = PilePlan.parse(planPile(pile));
      expect(isPlanFor(pile, plan)).toBe(true);
      for (const { stick, under, grip } of plan.lifts) {
        expect(plan.interwoven.find((group) => group.includes(stick)) ?? []).toEqual(expect.arrayContaining(under));
        expect(distanceTo(pile.sticks[stick - 1], grip)).toBeLessThan(0.1);
      }
    }),
    { numRuns: 40 },
  );
});
