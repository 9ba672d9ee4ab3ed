import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Legs } from './legs.ts';
import { Odometer } from './odometer.ts';

const HOVER_MM = 10;
const START = { xMm: 0, yMm: 0, zMm: HOVER_MM };
const move = (place) => ({ type: 'move', ...place });

/** Runs the legs on a machine of those speeds. */
function run(type, steps, { across = 80, vertical = 5, z = 'switches' } = {}) {
  const legs = new Legs({ tool: { type, hoverZMm: HOVER_MM }, homing: { z } });
  const done = [];
  let at = START;
  for (let leg = legs.next(steps, at); leg; leg = legs.next(leg.rest, at)) {
    const from = at;
    for (const { type: kind, ...place } of leg.steps) if (kind === 'move') at = { ...at, ...place };
    const acrossMm = Math.hypot(at.xMm - from.xMm, at.yMm - from.yMm);
    const ms = 1000 * Math.max(acrossMm / across, Math.abs(at.zMm - from.zMm) / vertical);
    legs.took(leg, ms);
    done.push({ ...leg, from, at, acrossMm, ms });
  }
  return done;
}

test('every motion ends where it should, never travels low, and has no long leg at any speed', () => {
  const mm = (max) => fc.integer({ min: 0, max: 10 * max }).map((tenths) => tenths / 10);
  const places = fc.array(fc.record({ xMm: mm(220), yMm: mm(220), zMm: mm(40), aslant: fc.boolean() }), {
    minLength: 1,
    maxLength: 4,
  });
  const speeds = fc.record({ across: fc.integer({ min: 13, max: 300 }), vertical: fc.integer({ min: 4, max: 30 }) });
  fc.assert(
    fc.property(places, speeds, (targets, machine) => {
      const legs = run('gripper', targets.map(move), machine);
      const { xMm, yMm, zMm } = targets.at(-1);
      expect(legs.at(-1)?.at ?? START).toMatchObject({ xMm, yMm, zMm });
      expect(legs.filter(({ acrossMm, from, at }) => acrossMm > 0 && Math.min(from.zMm, at.zMm) < HOVER_MM)).toEqual(
        [],
      );
      expect(legs.filter(({ ms }) => ms > 800)).toEqual([]);
    }),
  );
});

test('a quick machine soon travels in few legs', () => {
  expect(run('gripper', [move({ xMm: 200 })], { across: 300 })).toHaveLength(3);
});

test('the head can wait between two touches, but not within one', () => {
  const [down, up] = [move({ zMm: 7 }), move({ zMm: HOVER_MM })];
  const press = [down, { type: 'dwell', ms: 800 }, up];
  const drag = [{ type: 'press' }, { type: 'slide', xMm: 90, yMm: 0 }, up];
  const tap = [{ type: 'tap' }];
  const legs = run('stylus', [move({ xMm: 5 }), ...press, ...drag, ...tap, ...tap]);
  expect(legs.slice(1).map(({ steps }) => steps)).toEqual([press, drag, tap, tap]);
  expect(legs.map(({ meetsTable }) => !!meetsTable)).toEqual([false, true, true, true, true]);
});

test('going down and gripping meet the table; lifting and dropping from above do not', () => {
  const [close, open] = [true, false].map((engaged) => ({ type: 'tool', engaged }));
  const legs = run('gripper', [move({ zMm: 8 }), close, move({ zMm: HOVER_MM }), open]);
  expect(legs.map(({ meetsTable }) => meetsTable)).toEqual([true, true, false, false]);
});

test('a servo is not stopped half way', () => {
  expect(run('suction', [move({ zMm: 0 })], { z: 'servo' })).toHaveLength(1);
});

test('a travel in legs is as doubtful as in one piece', () => {
  const [whole, cut] = [new Odometer(), new Odometer()];
  for (const odometer of [whole, cut]) odometer.restart();
  whole.add([90, 30]);
  for (const continues of [false, true, true]) cut.add([30, 10], continues);
  expect(cut).toEqual(whole);
});
