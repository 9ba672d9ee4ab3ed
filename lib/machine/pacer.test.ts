import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rampOf } from '../simulation/ramps.ts';
import { Pacer } from './pacer.ts';
import { withTarget } from './poses.ts';

const BELT = { mmPerS: 500, mmPerS2: 500 };
const SCREW = { mmPerS: 5, mmPerS2: 100 };
const LIMITS = { xMm: BELT, yMm: BELT, zMm: SCREW };
const START = { xMm: 0, yMm: 0, zMm: 10 };
const travel = (fromMm, xMm, mmPerS = 80) => ({
  from: { ...START, xMm: fromMm },
  target: { xMm },
  mmPerS,
  isTravel: true,
});

/** A pacer that has seen one travel, of 1160 ms by the limits, take this long. */
async function pacerAfter(tookMs) {
  const clock = { ms: 0 };
  const pacer = new Pacer(BELT, SCREW, () => clock.ms);
  const sent = [];
  const send = (...lines) =>
    pacer.send(lines, async (target, { mmPerS }) => sent.push({ to: withTarget(START, target), mmPerS }));
  expect([await send(travel(80, 0)), pacer.mayGoOn]).toEqual([undefined, false]);
  clock.ms += tookMs;
  pacer.cameToRest();
  sent.length = 0;
  return { pacer, clock, send, sent };
}

test('legs of one travel take as long as the whole, by its reckoning and on the simulated machine', () => {
  const legs = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });
  return fc.assert(
    fc.asyncProperty(legs, fc.integer({ min: 13, max: 200 }), async (lengths, mmPerS) => {
      const { pacer, send, sent } = await pacerAfter(1200);
      let xMm = 0;
      for (const mm of lengths) await send(travel(xMm, (xMm += mm), mmPerS));
      const wholeMs = rampOf(START, [{ to: { ...START, xMm }, mmPerS }], LIMITS).ms;
      let [ms, speed] = [0, 0];
      for (const at of sent.keys()) {
        const ramp = rampOf(sent[at - 1]?.to ?? START, sent.slice(at), LIMITS, speed);
        expect([ramp.progress(0), ramp.progress(1)]).toEqual([expect.closeTo(0), 1]);
        [ms, speed] = [ms + ramp.ms, ramp.exitMmPerS];
      }
      expect([sent.at(-1).to.xMm, pacer.leftMs, ms]).toEqual([xMm, expect.closeTo(wholeMs), expect.closeTo(wholeMs)]);
    }),
  );
});

test.each([
  ['as its limits say', 1250, 1160],
  ['half as fast', 2470, 2320],
  ['sped up', 60, 0],
])('a machine that was %s is reckoned to stay so', async (_name, tookMs, leftMs) => {
  const { pacer, send } = await pacerAfter(tookMs);
  await send(travel(0, 80));
  expect(pacer.leftMs).toBeCloseTo(leftMs);
});

test('one that was far slower is waited for after every motion', async () => {
  const { pacer, send } = await pacerAfter(5000);
  expect([await send(travel(0, 80)), pacer.mayGoOn]).toEqual([undefined, false]);
});

test('a touch is never sent in pieces', async () => {
  const { send, sent } = await pacerAfter(1200);
  await send({ from: START, target: { zMm: 7 }, mmPerS: 5, isTravel: false });
  expect(sent).toHaveLength(1);
});

test('the machine is waited for after a long run, and after anything that cannot be reckoned', async () => {
  const { pacer, send } = await pacerAfter(1200);
  await send(travel(0, 200));
  expect(pacer.mayGoOn).toBe(true);
  await send(travel(200, 0));
  expect(pacer.mayGoOn).toBe(false);
  pacer.cameToRest();
  pacer.loseTrack();
  expect(pacer.mayGoOn).toBe(false);
});
