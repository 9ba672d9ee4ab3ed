import { expect, test } from 'vitest';
import { BUILDS } from '../../../../lib/simulation/builds.ts';
import { Mechanics } from '../../../../lib/simulation/mechanics.ts';
import { sleep } from '../../../../lib/work/waiting.ts';
import { Contact } from './contact.ts';

/** Drives the stylus through places and pauses, over a phone that lies square at (110, 110). */
async function drive(legs, { build, mmPerS = 50, ...more } = {}) {
  const events = [];
  const contact = new Contact(
    { centre: [110, 110], angle: 0 },
    {
      touched: (at, isLong) => events.push([isLong ? 'long press' : 'tap', ...at.map(Math.round)]),
      collided: ({ what }) => events.push(what),
      ...more,
    },
  );
  const mechanics = new Mechanics(1000, (tip, ms) => contact.follow(tip, ms), undefined, build);
  const { signal } = new AbortController();
  for (const leg of legs) {
    if (typeof leg === 'number') await mechanics.wait(leg, signal);
    else if (typeof leg === 'function') await leg();
    else await mechanics.travel({ ...mechanics.motorPosition(), ...leg }, mmPerS, signal);
  }
  return events;
}

const over = { xMm: 120, yMm: 130 };
const [down, up] = [{ zMm: 7.5 }, { zMm: 12 }];

test.each([
  ['a touch is a tap', [over, down, 50, up], [['tap', 10, -20]]],
  ['a slow touch is a long press', [over, down, 600, up], [['long press', 10, -20]]],
  ['hovering just above does nothing', [over, { zMm: 8.2 }, 50, up], []],
  ['the bezel is not the screen', [{ xMm: 110, yMm: 186 }, down, up], []],
  ['beside the phone there is nothing', [{ xMm: 20 }, down, up], []],
  ['pressing too deep is a collision', [over, { zMm: 4 }, up], ['phone']],
  ['travelling while down is a collision', [over, down, { xMm: 125 }, up], ['screen-scrape']],
  ['running into its side is a collision', [{ xMm: 20 }, down, over], ['phone']],
  ['so is the bed', [{ xMm: 20 }, { zMm: -4 }], ['bed']],
  ['and so is the end of an axis', [{ xMm: -10 }], ['frame']],
])('%s', async (_name, legs, events) => expect(await drive(legs)).toEqual(events));

test('the time counts for which the machine waits for its host', async () => {
  expect(await drive([over, down, () => sleep(420), up])).toEqual([['long press', 10, -20]]);
});

test("an Ender 3's Z is no faster than its firmware allows, whatever is asked", async () => {
  const heldMs = [];
  await drive([over, { zMm: 7 }, up], { build: BUILDS['ender-3'], touched: (_at, _isLong, ms) => heldMs.push(ms) });
  // Each way, 1 mm at 5 mm/s, and 25 ms that are lost in braking or starting at 100 mm/s².
  expect(heldMs).toEqual([expect.toSatisfy((ms) => ms > 449)]);
});

test('a drag that rests before it slides is a long press', async () => {
  const drags = [];
  const drag = (restMs) =>
    drive([over, down, restMs, { xMm: 140 }, up], { mmPerS: 20, dragged: () => drags.push(restMs) });
  expect([await drag(0), await drag(400), drags]).toEqual([[], [['long press', 10, -20]], [0]]);
});
