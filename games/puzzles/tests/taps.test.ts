// The bridge's taps, through its drivers and the virtual firmwares, as the simulated phone times them.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { amended, NOTHING_MEASURED } from '../../../contracts/rig/measured.ts';
import { MachineProfile } from '../../../contracts/rig/profile.ts';
import { holdSteps } from '../../../lib/head/stylus.ts';
import { Machine } from '../../../lib/machine/machine.ts';
import { loadMachineProfile } from '../../../lib/machine/profile.ts';
import { planSteps } from '../../../lib/machine/steps.ts';
import { whyNoTaps } from '../../../lib/machine/tap.ts';
import { listen } from '../../../lib/service/listen.ts';
import { createLog } from '../../../lib/service/log.ts';
import { BUILDS, TAUGHT_Z_MM } from '../../../lib/simulation/builds.ts';
import { Mechanics } from '../../../lib/simulation/mechanics.ts';
import { connectGantry } from '../../../services/hardware-bridge/connect.ts';
import { gcodeServer } from '../../../services/simulator/machine/gcode-server.ts';
import { habitsOf } from '../play/habits.ts';
import { Contact } from '../simulate/phone/contact.ts';

const TAP = { type: 'tap' };
const taught = { ...NOTHING_MEASURED, touchHeights: { stylus: { screen: TAUGHT_Z_MM } } };
const ender = loadMachineProfile({ profile: 'ender-3' }, taught);
const plotter = loadMachineProfile({ profile: 'grbl-plotter' });
const withGantry = (profile, changes) => ({ ...profile, gantry: { ...profile.gantry, ...changes } });
const overPhone = ({ tool }) => ({ xMm: 60, yMm: 150, zMm: tool.hoverZMm });

/** It times contacts by the machine's own clock, so that a busy computer adds nothing. */
function phoneUnder(build, speedUp) {
  const heldMs = [];
  const collided = ({ what }) => expect.unreachable(what);
  const contact = new Contact(
    { centre: [60, 150], angle: 0 },
    { touched: (_at, _isLong, ms) => heldMs.push(ms), collided },
  );
  const mechanics = new Mechanics(speedUp, (tip, ms) => contact.follow(tip, ms - mechanics.idleMs), undefined, build);
  return { heldMs, mechanics };
}

async function contactsOf(steps, profile, build, firmware) {
  // A Z axis moves at real speed, or its queue would run empty sooner than a real one does.
  const { mechanics, heldMs } = phoneUnder(build, profile.gantry.zServo ? 20 : 1);
  await mechanics.seekSwitch(
    'zMm',
    profile.gantry.zServo ? 25 : profile.tool.hoverZMm,
    1000,
    new AbortController().signal,
  );
  const server = gcodeServer(mechanics, firmware);
  const listening = await listen(server, '127.0.0.1', 0);
  const address = `tcp://127.0.0.1:${server.address().port}`;
  const gantry = await connectGantry({ ...profile.gantry, address }, { log: createLog('test', 'critical', () => {}) });
  try {
    const machine = new Machine(gantry, profile);
    if (firmware === 'grbl') await machine.homeXy().then(() => machine.moveTo({ xMm: 60, yMm: 150 }, 500));
    else await machine.setPosition(overPhone(profile));
    const start = { position: overPhone(profile), zLimits: gantry.zLimits };
    for (const { run } of planSteps({ steps }, start, profile).commands) await run(machine);
    await machine.settle();
    return heldMs;
  } finally {
    await gantry.close();
    await listening.close();
  }
}

describe.concurrent('on the phone', () => {
  const stored = amended(MachineProfile.parse(parse(readFileSync('tests/formats/rig-profile-1.yaml', 'utf8'))), taught);
  const hasty = withGantry(ender, { liftMmPerS: 20 });
  const homed = { ...plotter, homing: { ...plotter.homing, originMm: { xMm: -220, yMm: -220, zMm: 0 } } };

  test.for([
    ["the Ender 3's profile", ender, 'ender-3', 'marlin'],
    ['a profile that asks more speed than the firmware gives', hasty, 'ender-3', 'marlin'],
    ['a profile of version 1', stored, 'quick', 'marlin'],
    ["the plotter's profile", homed, 'grbl-plotter', 'grbl'],
    ["the AxiDraw's profile", loadMachineProfile({ profile: 'axidraw' }), 'axidraw', 'ebb'],
  ])('%s taps within the budget', async ([, profile, build, firmware], { expect }) => {
    const heldMs = await contactsOf([TAP, TAP], profile, BUILDS[build], firmware);
    expect(heldMs).toHaveLength(2);
    expect(Math.min(...heldMs)).toBeGreaterThan(60);
    expect(Math.max(...heldMs)).toBeLessThan(300);
  });

  test('going down to the touch height, waiting there and going up is a long press on an Ender 3', async ({
    expect,
  }) => {
    const [heldMs] = await contactsOf(holdSteps(ender, ender.tool.pressMs), ender, BUILDS['ender-3'], 'marlin');
    expect(heldMs).toBeGreaterThan(530);
  });
});

test('whatever the speeds, a tap is refused or keeps to its budget, and stays above the touch height', async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const rigs = fc.record({
    lift: between(0.5, 30),
    mmPerS: between(0.5, 30),
    mmPerS2: between(5, 2000),
    pressMs: fc.nat(350),
  });
  await fc.assert(
    fc.asyncProperty(rigs, async ({ lift, pressMs, ...zLimits }) => {
      const profile = { ...withGantry(ender, { liftMmPerS: lift }), tool: { ...ender.tool, pressMs } };
      const plan = () => planSteps({ steps: [TAP] }, { position: overPhone(profile), zLimits }, profile);
      if (whyNoTaps(profile, zLimits)) return void expect(plan).toThrow('A tap must end within 300 ms');
      const { mechanics, heldMs } = phoneUnder({ limits: { ...BUILDS.quick.limits, zMm: zLimits } }, Infinity);
      const { signal } = new AbortController();
      const moveTo = (to, mmPerS) => mechanics.travel({ ...mechanics.motorPosition(), ...to }, mmPerS, signal);
      await moveTo(overPhone(profile), 100);
      for (const { run } of plan().commands) await run({ moveTo });
      expect(heldMs).toEqual([expect.toSatisfy((ms) => ms < 300)]);
      expect(plan().lowestZMm).toBeGreaterThanOrEqual(TAUGHT_Z_MM);
    }),
    { numRuns: 50 },
  );
});

test.each([
  [withGantry(ender, { liftMmPerS: 1 }), undefined, "raise the profile's gantry.liftMmPerS to 5"],
  [ender, { mmPerS: 2, mmPerS2: 100 }, "holds Z to 2 mm/s and 100 mm/s²; raise these to 5 and 100 (Marlin's M203"],
  [ender, { mmPerS: 8, mmPerS2: 10 }, 'holds Z to 8 mm/s and 10 mm/s²'],
  [withGantry(plotter, { zServo: { ...plotter.gantry.zServo, settleMs: 500 } }), undefined, 'settleMs to 360 or less'],
])('a rig that is too slow is told the remedy (%#)', (profile, zLimits, remedy) => {
  expect(whyNoTaps(profile, zLimits)).toEqual({ code: 'slow-tap', message: expect.stringContaining(remedy) });
});

test('a tap can be made deeper, but only down to the touch height', () => {
  const bottomOf = (deeperMm) =>
    planSteps({ steps: [{ ...TAP, deeperMm }] }, { position: overPhone(ender) }, ender).lowestZMm;
  expect([-0.4, 0, 0.25, 5].map(bottomOf)).toEqual([7.85, 7.45, 7.2, 7]);
});

test.each([
  ['marlin', ['M280 P0 S10', 'M280 P0 S90']],
  ['klipper', ['M280 P0 S10', 'G4 P150', 'M280 P0 S90']],
])("a servo's tap on %s is one action, with no wait that the firmware makes itself", async (name, lines) => {
  const profile = withGantry(plotter, { zServo: { down: 'M280 P0 S10', up: 'M280 P0 S90', settleMs: 150 } });
  const performed = [];
  const machine = new Machine({ firmware: { name }, perform: (action) => performed.push(action), dwell() {} }, profile);
  for (const { run } of planSteps({ steps: [TAP] }, { position: overPhone(profile) }, profile).commands)
    await run(machine);
  expect(performed).toEqual([lines]);
});

test.each([
  ['a tap that landed', { taps: 2 }, { taps: 1 }, false],
  ['the last tap of a cell', { taps: 1 }, undefined, false],
  ['a tap that was missed', { taps: 1 }, { taps: 1 }, false],
  ['a cell that went backwards', { taps: 1 }, { taps: 2 }, true],
  ['a cell that skipped a state', { taps: 2 }, undefined, true],
  ['a note in place of a piece', { taps: 1 }, { taps: 1, isLong: true }, true],
])('the planner tells whether %s was taken for a long press', (_name, before, after, wasHeld) => {
  const stage = (spot) => ({ left: spot ? [{ inGrid: [0.5, 0.5], ...spot }] : [] });
  expect(habitsOf('unruly').wasHeld([0.5, 0.5], stage(before), stage(after))).toBe(wasHeld);
});
