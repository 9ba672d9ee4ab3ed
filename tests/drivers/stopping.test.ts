// A stop is reported only at rest, whatever the firmware makes of it. The motors tell the truth.
import { describe, test } from 'vitest';
import { Failure } from '../../contracts/messages/failure.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { drivenRig } from '../support/driven-rig.ts';
import { failureOf, firstMatch, soon, STOP, virtualMachine } from '../support/machines.ts';
import { Creality, DeafMarlin, MarlinWithoutQuickStop, Prusa } from '../support/stock-firmwares.ts';

const HOME = ['xy', 'z'].map((axes) => ({ type: 'home', axes, bedIsEmpty: true }));
const GRBL_ORIGIN = { xMm: -220, yMm: -220, zMm: -250 };
const BRISK = { silenceMs: 1500 };

class CrealityWithoutQuickStop extends Creality {
  stopAsRead = MarlinWithoutQuickStop.prototype.stopAsRead;
  async quickStop() {}
}

/** A rig in the middle of a move that would last for hours. */
async function crawling(context, name, Firmware) {
  const machine = await virtualMachine(context, name, { Firmware });
  const driven = drivenRig(context, machine, { timing: BRISK, gantry: { plainHoming: true } });
  if (name === 'grbl') driven.profile.homing.originMm = GRBL_ORIGIN;
  await driven.until({ state: 'idle' });
  await driven.move(...HOME);
  const where = () => machine.mechanics.motorPosition();
  const { xMm } = where();
  driven.profile.gantry.travelMmPerS = 0.001;
  machine.sent.length = 0;
  const motion = failureOf(driven.move({ type: 'move', xMm: 150 }));
  await soon(() => context.expect(where().xMm).toBeGreaterThan(xMm));
  async function isStill() {
    const before = where().xMm;
    await sleep(100);
    return where().xMm === before;
  }
  return { ...machine, ...driven, motion, isStill };
}

describe.concurrent('a stop in mid-move', () => {
  test.for([
    ['Marlin 2.1', 'marlin', undefined, ['M410'], true],
    ["Creality's Marlin 1.1.6", 'marlin', Creality, ['M410'], false],
    ['Prusa', 'marlin', Prusa, ['M112'], false],
    ['a Marlin 2.1 that says ok to M410 and goes on', 'marlin', MarlinWithoutQuickStop, ['M410', 'M112'], false],
    ["a maker's Marlin that says ok to M410 and goes on", 'marlin', CrealityWithoutQuickStop, ['M410', 'M112'], false],
    ['Grbl', 'grbl', undefined, ['!', '\x18'], true],
    ['Klipper', 'klipper', undefined, ['M112'], false],
  ])('is reported at rest on %s', async ([, name, Firmware, stops, keepsHeight], context) => {
    const { expect } = context;
    const { rig, motion, isStill, commands, statuses } = await crawling(context, name, Firmware);
    rig.stop('of a test');
    expect(statuses.at(-1)).toEqual({ rig: 'sim', state: 'moving', pendingStop: { reason: 'of a test' } });
    await rig.untilStopIsJudged();
    expect([rig.status().state, await isStill(), (await motion).code]).toEqual(['stopped', true, 'stopped']);
    expect([...new Set(commands().filter((line) => ['M410', 'M112', '!', '\x18'].includes(line)))]).toEqual(stops);
    await rig.settled();
    rig.reset();
    expect(rig.status().position?.zMm !== undefined).toBe(keepsHeight);
  });

  test.for([
    ['Marlin', 'marlin', DeafMarlin, /^$/],
    ['Grbl', 'grbl', undefined, /^[^?]$/],
    ['Klipper', 'klipper', undefined, /M112/],
  ])('is not reported by a %s that ignores every stop', async ([, name, Firmware, ignored], context) => {
    const { expect } = context;
    const { rig, motion, move, isStill, statuses, cable } = await crawling(context, name, Firmware);
    cable.toMachine = (line) => (ignored.test(line) ? undefined : line);
    rig.stop('of a test');
    expect(await motion).toMatchObject({ code: 'not-stopped', message: expect.stringContaining('cut its power') });
    expect([await isStill(), rig.status().pendingStop.error.code]).toEqual([false, 'not-stopped']);
    await expect(move(...HOME)).rejects.toMatchObject({ code: 'not-stopped' });
    expect(statuses.map(({ state }) => state)).not.toContain('stopped');
  });

  test('is not reported once the cable is pulled, and the motion says that it may go on', async (context) => {
    const { rig, motion, isStill, unplug } = await crawling(context, 'marlin');
    unplug();
    context.expect((await motion).message).toMatch(/check its cable.*cut its power/);
    rig.stop('of a test');
    await rig.untilStopIsJudged();
    context.expect(rig.status()).toMatchObject({ state: 'offline', pendingStop: { error: { code: 'not-stopped' } } });
    context.expect(await isStill()).toBe(false);
  });

  test.for([
    ['interrupted', Prusa],
    ['not-stopped', DeafMarlin],
  ])('is confirmed as well when the bridge halts by itself: %s', async ([code, Firmware], context) => {
    const { rig, motion, isStill } = await crawling(context, 'marlin', Firmware);
    rig.interrupt(new Failure('interrupted', 'The planner went silent.'));
    context.expect([(await motion).code, await isStill()]).toEqual([code, code === 'interrupted']);
  });

  test('is not confirmed by the message of a halt, after which Marlin steps on for 600 ms', async (context) => {
    const { connect, mechanics } = await virtualMachine(context, 'marlin', {
      Firmware: MarlinWithoutQuickStop,
      speedUp: 1,
    });
    const gantry = await connect({ timing: BRISK });
    await gantry.moveTo({ xMm: 100 }, 0.1);
    void failureOf(gantry.halt(STOP));
    await gantry.stopConfirmed();
    const confirmedAt = mechanics.motorPosition();
    await sleep(200);
    context.expect(mechanics.motorPosition()).toEqual(confirmedAt);
  });

  test('overtakes the questions of a heartbeat, and needs no M112 for that', async (context) => {
    const { connect, cable, commands } = await virtualMachine(context, 'marlin');
    const gantry = await connect({ timing: { heartbeatMs: 50 } });
    await gantry.converse('G1 X100 F1');
    const halted = new Promise((resolve) => {
      cable.toMachine = firstMatch(/M27/, (line) => (resolve(gantry.halt(STOP)), line));
    });
    context.expect((await halted).xMm).toBeLessThan(100);
    context.expect(commands()).not.toContain('M112');
  });

  test("waits out a profile's long dwell, and then switches the pump off", async (context) => {
    const { connect, commands, outputs } = await virtualMachine(context, 'marlin', { speedUp: 1 });
    const gantry = await connect();
    void failureOf(gantry.perform(['M106 S255', 'G4 P4000']));
    await soon(() => context.expect(outputs.pump).toBe(1));
    await gantry.halt(STOP);
    await soon(() => context.expect(outputs.pump).toBe(0));
    context.expect(commands()).not.toContain('M112');
  });

  test('ends the move of a Prusa when the connection closes', async (context) => {
    const { close, isStill } = await crawling(context, 'marlin', Prusa);
    await close();
    context.expect(await isStill()).toBe(true);
  });

  test('loses no later move to Marlin 1.1.6, which drops them for a while and releases its motors', async (context) => {
    const { homed, mechanics } = await virtualMachine(context, 'marlin', { Firmware: Creality, speedUp: 4 });
    const gantry = await homed();
    await gantry.moveTo({ zMm: 1 }, 20);
    await gantry.moveTo({ zMm: 0 }, 0.001);
    context.expect(await gantry.halt(STOP)).toBeUndefined();
    await gantry.moveTo({ xMm: 5 }, 50).then(gantry.settle);
    context.expect(mechanics.motorPosition().xMm).toBe(5);
  });
});

describe.concurrent('a stop at rest', () => {
  test.for([
    ['Prusa', 'marlin', Prusa],
    ["Creality's Marlin 1.1.6", 'marlin', Creality],
    ['Klipper', 'klipper', undefined],
  ])('does not shut %s down, nor cost its position', async ([, name, Firmware], context) => {
    const { homed, commands } = await virtualMachine(context, name, { Firmware });
    const gantry = await homed();
    context.expect(await gantry.halt(STOP)).toEqual({ xMm: 0, yMm: 0, zMm: 0 });
    context.expect(commands().join()).not.toMatch(/M112|M410/);
  });

  test("ends a move from the printer's own panel", async (context) => {
    const { homed, inject, mechanics } = await virtualMachine(context, 'marlin');
    const gantry = await homed();
    inject('G1 X100 F1');
    await sleep(100);
    const { xMm } = await gantry.halt(STOP);
    await sleep(100);
    context.expect(mechanics.motorPosition().xMm).toBeCloseTo(xMm, 1);
  });

  test('that was stored is reported only once the moves of an earlier bridge have run out', async (context) => {
    const machine = await virtualMachine(context, 'marlin');
    const { xMm } = machine.mechanics.motorPosition();
    machine.inject('G1 X20 F60');
    const { rig, until } = drivenRig(context, machine, { stoppedBecause: 'of a test' });
    context.expect(rig.status()).toMatchObject({ state: 'offline', pendingStop: { reason: 'of a test' } });
    await until({ state: 'stopped' });
    context.expect(machine.mechanics.motorPosition().xMm).toBe(xMm + 20);
  });
});
