// A printer behind a print server has other masters.
import { describe, expect, test } from 'vitest';
import { sleep } from '../../lib/work/waiting.ts';
import { askForKey, probeHost } from '../../services/hardware-bridge/hosts/probe.ts';
import { drivenRig } from '../support/driven-rig.ts';
import { driveHost, hostedPrinter } from '../support/hosts/rigs.ts';
import { failureOf, soon, STOP } from '../support/machines.ts';

const PRINT = ['G28', ...Array(200).fill('G1 X20 F600\nG1 X10\nM400')].join('\n');
/** What the print, and the server on its own account, send. */
const NOT_OURS = /^(G28|G1 X20 F600|G1 X10|M400|M105|M110 N0|M114|M27)$/;
const BRISK = { silenceMs: 1000, heartbeatMs: 300 };
const inUse = (why) => ({ code: 'printer-in-use', message: expect.stringMatching(why) });

function rigOn(context, { server: { driver, url, apiKey } }) {
  return drivenRig(context, {}, { gantry: { driver, url, apiKey }, timing: BRISK });
}

describe.each(['octoprint', 'moonraker'])('%s', (driver) => {
  test('tells what it is, and where its webcam is, and wants its key', async (context) => {
    const { server, name } = await hostedPrinter(context, driver);
    const typed = `${server.url.replace('http://', '')}/#control`;
    expect(await probeHost({ url: typed, apiKey: ` ${server.apiKey}\n` })).toMatchObject({
      driver,
      url: server.url,
      firmware: expect.stringMatching(new RegExp(name, 'i')),
      travel: { xMm: [0, 220], yMm: [0, 220], zMm: [0, 250] },
      webcams: [{ driver: 'snapshot', url: `${server.url}/webcam/?action=snapshot` }],
      notReady: undefined,
    });
    const remedy = driver === 'octoprint' ? 'Application Keys' : 'trusted_clients';
    for (const [apiKey, what] of [
      [undefined, 'needs a key'],
      ['not-the-key', 'does not accept the key'],
    ]) {
      const refusal = { code: 'wrong-key', message: expect.stringMatching(`${what}; .*${remedy}`) };
      await expect(probeHost({ url: server.url, apiKey })).rejects.toMatchObject(refusal);
      await expect(driveHost(context, { ...server, apiKey })).rejects.toMatchObject(refusal);
    }
    const other = driver === 'octoprint' ? 'moonraker' : 'octoprint';
    await expect(driveHost(context, { ...server, driver: other })).rejects.toThrow(/connect (to|with)/);
  });

  test('a print is sent nothing, not even a stop, and the rig comes back after it', async (context) => {
    const printer = await hostedPrinter(context, driver);
    const { rig, until, connections } = rigOn(context, printer);
    await until({ state: 'idle' });
    await printer.server.print(PRINT);
    await until({
      state: 'offline',
      isInUse: true,
      detail: expect.stringMatching(/it is printing; .* once the print/),
    });
    printer.received();
    await expect(printer.connect()).rejects.toMatchObject(inUse('it is printing'));
    expect((await probeHost(printer.server)).notReady).toContain('it is printing');
    rig.stop('A test.');
    await sleep(1000);
    rig.reset();
    const during = printer.received();
    expect(during).toContain('G1 X10');
    expect(during.filter((line) => !NOT_OURS.test(line))).toEqual([]);
    expect(connections()).toBe(1);
    await printer.server.cancel();
    await until({ state: 'idle', position: {} });
  });

  test('after a jog from its own page the position counts as lost', async (context) => {
    const printer = await hostedPrinter(context, driver);
    const { until, move } = rigOn(context, printer);
    await until({ state: 'idle' });
    await move({ type: 'home', axes: 'xy' });
    await printer.server.send('G91', 'G1 X3', 'G90');
    await until({ state: 'offline', detail: expect.stringMatching(/somebody else has sent it G91|is moving it/) });
    await expect(move({ type: 'move', xMm: 50 })).rejects.toMatchObject({ code: 'printer-in-use' });
    await until({ state: 'idle' });
    await expect(move({ type: 'move', xMm: 50 })).rejects.toMatchObject({ code: 'not-homed' });
  });

  test('questions from its own page disturb nothing, but a change of mode is noticed', async (context) => {
    const printer = await hostedPrinter(context, driver);
    const gantry = await printer.connect({ timing: BRISK });
    await printer.server.send('M114', 'M105', 'M115');
    expect(await Promise.race([gantry.lost, sleep(1200)])).toBeUndefined();
    await printer.server.send('G91');
    expect(await gantry.lost).toMatchObject(inUse('G91'));
  });

  test('a heater keeps it out of use', async (context) => {
    const printer = await hostedPrinter(context, driver);
    const gantry = await printer.connect({ timing: BRISK });
    if (driver === 'moonraker') printer.server.status().heater_bed.target = 60;
    else printer.board().otherWork.bed = [22, 60];
    await printer.server.send('M105');
    expect(await gantry.lost).toMatchObject(inUse('its bed is being heated'));
    await expect(printer.connect()).rejects.toMatchObject(inUse('its bed is being heated'));
  });
});

describe('octoprint', () => {
  test("a move from the printer's own panel is noticed before the next motion", async (context) => {
    const printer = await hostedPrinter(context, 'octoprint');
    const gantry = await printer.connect();
    await gantry.home('xy');
    await gantry.moveTo({ xMm: 10 }, 50);
    await gantry.settle();
    await printer.board().execute('G1 X12');
    await expect(gantry.refuseIfInUse()).rejects.toMatchObject(inUse('its panel'));
  });

  test('a print from the card that it has not noticed is left alone', async (context) => {
    const printer = await hostedPrinter(context, 'octoprint');
    printer.board().otherWork.bytes = [100, 5000];
    await expect(printer.connect()).rejects.toMatchObject(inUse('it is printing'));
    expect(printer.received().filter((line) => !/^M(21|27|105|110|113|115|114)\b/.test(line))).toEqual([]);
  });

  test('gives a key when its owner allows that', async (context) => {
    const { server } = await hostedPrinter(context, 'octoprint');
    const [refusal] = await Promise.all([failureOf(askForKey(server.url, context.signal)), server.allowKey(false)]);
    expect(refusal).toMatchObject({ code: 'wrong-key' });
    const [apiKey] = await Promise.all([askForKey(server.url, context.signal), server.allowKey()]);
    expect((await driveHost(context, { ...server, apiKey })).firmware.name).toBe('marlin');
  });

  test('says what a key may not do, and that the printer is not connected', async (context) => {
    const printer = await hostedPrinter(context, 'octoprint');
    const { server } = printer;
    await expect(driveHost(context, { ...server, apiKey: server.watcherKey })).rejects.toThrow(/permission.* Control/);
    const gantry = await printer.connect();
    await server.api('/api/connection', { command: 'disconnect' });
    expect((await gantry.lost).message).toContain('press Connect');
    await expect(printer.connect()).rejects.toThrow('press Connect');
  });

  test('a command that the firmware does not know fails, and the next one works', async (context) => {
    const gantry = await (await hostedPrinter(context, 'octoprint')).connect();
    await expect(gantry.perform('M9876')).rejects.toThrow('does not know it');
    await expect(gantry.converse('M0')).rejects.toThrow('OctoPrint holds it back');
    await expect(gantry.converse('@pause')).rejects.toMatchObject({ code: 'bad-input' });
    await gantry.perform('M106 S255');
  });
});

describe('moonraker', () => {
  test("the limits are Klipper's own", async (context) => {
    const sections = {
      printer: { kinematics: 'corexy', max_z_velocity: 15, max_z_accel: 350 },
      'gcode_macro park': {},
    };
    const printer = await hostedPrinter(context, 'moonraker', { sections });
    expect((await printer.connect()).zLimits).toEqual({ mmPerS: 15, mmPerS2: 350 });
    expect(await probeHost(printer.server)).toMatchObject({ kinematics: 'corexy', macros: ['PARK'] });
  });

  test('with [homing_override] nothing moves until the bed is said to be empty', async (context) => {
    const sections = { homing_override: { axes: 'XYZ' } };
    const printer = await hostedPrinter(context, 'moonraker', { sections, config: { homingOverride: true } });
    const start = printer.truth.position();
    const { until, move } = rigOn(context, printer);
    await until({ state: 'idle' });
    await expect(move({ type: 'home', axes: 'xy' })).rejects.toMatchObject({ code: 'confirm-homing' });
    expect(printer.truth.position()).toEqual(start);
  });

  test("somebody's emergency stop is theirs to end", async (context) => {
    const printer = await hostedPrinter(context, 'moonraker');
    const gantry = await printer.connect();
    await printer.server.api('/printer/emergency_stop', {});
    expect((await gantry.lost).message).toContain('FIRMWARE_RESTART');
    await failureOf(gantry.halt(STOP));
    await soon(async () => expect(await printer.server.state()).toBe('shutdown'));
    await expect(printer.connect()).rejects.toThrow('press Firmware Restart');
    expect(printer.received()).not.toContain('FIRMWARE_RESTART');
  });
});
