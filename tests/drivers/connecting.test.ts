// Telling firmwares apart, what is said when that fails, and a cable that damages lines.
import { spawn } from 'node:child_process';
import { closeSync, openSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test, vi } from 'vitest';
import { seededRandom } from '../../lib/geometry/random.ts';
import { listen } from '../../lib/service/listen.ts';
import { Mechanics } from '../../lib/simulation/mechanics.ts';
import { cannotOpen } from '../../services/hardware-bridge/wire.ts';
import { gcodeServer } from '../../services/simulator/machine/gcode-server.ts';
import { drive, IMPATIENT, serialPeer, STOP, virtualMachine } from '../support/machines.ts';

describe.concurrent('connecting', () => {
  test.for(['marlin', 'grbl', 'klipper'])('%s is driven over TCP, by one host after another', async (name, context) => {
    const mechanics = new Mechanics(100, () => {});
    const { port, close } = await listen(gcodeServer(mechanics, name), '127.0.0.1', 0);
    context.onTestFinished(close);
    const originMm = name === 'grbl' ? 220 : 0;
    for (const xMm of [30, 40]) {
      const gantry = await drive(context, `tcp://127.0.0.1:${port}`, { driver: name });
      await gantry.halt(STOP);
      await gantry.home('xy');
      await gantry.moveTo({ xMm: xMm - originMm }, 100);
      await gantry.settle();
      context.expect(mechanics.motorPosition().xMm).toBe(xMm);
      await gantry.close();
    }
  });

  test.for([
    ['marlin', 'grbl', 'Grbl'],
    ['grbl', 'klipper', 'Klipper'],
    ['klipper', 'marlin', 'Marlin 2.1.2.7'],
  ])('the driver %s says that it met %s', async ([driver, name, met], context) => {
    const { connect } = await virtualMachine(context, name);
    await context.expect(connect({ driver })).rejects.toThrow(new RegExp(`runs ${met}.*set gantry.driver to ${name}`));
  });

  test.for([
    ['another name', (line) => line.replace('NAME:Marlin', 'NAME:Maker')],
    ['no name', (line) => (/NAME|^Cap/.test(line) ? undefined : line)],
  ])('a Marlin with %s is known by how it answers', async ([, toHost], context) => {
    const { connect, cable } = await virtualMachine(context, 'marlin');
    cable.toHost = toHost;
    const gantry = await connect();
    await gantry.moveBy({ zMm: 1 }, 20);
    context.expect([gantry.firmware.name, (await gantry.position()).zMm]).toEqual(['marlin', 1]);
  });

  test('a firmware that waits as Marlin does, but reads its lines otherwise, is refused', async (context) => {
    const { connect, cable, commands } = await virtualMachine(context, 'marlin');
    cable.toHost = (line) => (line.startsWith('Error:') ? undefined : line.replace(/NAME:.*/, 'NAME: RepRapFirmware'));
    await context.expect(connect()).rejects.toThrow('runs RepRapFirmware, whose stop cannot be confirmed');
    context.expect(commands()).not.toContain('M410');
  });

  test.for(['marlin', 'grbl'])('%s tells what it holds its axes to', async (name, context) => {
    const { connect, mechanics } = await virtualMachine(context, name);
    const { xMm, zMm } = mechanics.build.limits;
    context.expect(await connect()).toMatchObject({ xyLimits: xMm, zLimits: zMm });
  });

  test.for([
    ['marlin', 'no probe', false, {}],
    ['marlin', 'a probe', true, { toHost: (line) => line.replace('Z_PROBE:0', 'Z_PROBE:1') }],
    ['marlin', 'no word on a probe', true, { toHost: (line) => (line.includes('Z_PROBE') ? undefined : line) }],
    ['klipper', 'no probe', false, {}],
    ['klipper', 'a probe', true, { config: { probe: true } }],
  ])('%s with %s homes Z over the bed: %s', async ([name, , expected, { toHost, config }], context) => {
    const { connect, cable } = await virtualMachine(context, name, { config });
    cable.toHost = toHost ?? cable.toHost;
    context.expect((await connect()).homesZOverBed).toBe(expected);
  });

  test.for([0, 1])('the emergency parser is advised unless it is there: %d', async (has, context) => {
    const { connect, cable } = await virtualMachine(context, 'marlin');
    cable.toHost = (line) => line.replace('PARSER:0', `PARSER:${has}`);
    const { version, advice } = (await connect()).firmware;
    context.expect([version, advice.join().includes('EMERGENCY_PARSER')]).toEqual(['2.1.2.7', !has]);
  });

  test('a safe state that the firmware cannot carry out is refused at once', async (context) => {
    const { connect } = await virtualMachine(context, 'marlin');
    await context
      .expect(connect({ safeState: { pin: 26, duty: 0 } }))
      .rejects.toMatchObject({ code: 'invalid-config' });
    await context.expect(connect({ safeState: 'M9999' })).rejects.toThrow('refused "M9999"');
  });

  test.for([
    ['noise', '\xfe\x86\x80', 'sends noise; set gantry.baudRate'],
    ['silence', undefined, 'does not answer; check its power'],
  ])('%s on the port is named', async ([, answer, message], context) => {
    const peer = await serialPeer(context, () => answer && peer.say(answer));
    await context.expect(peer.connect({ timing: IMPATIENT })).rejects.toThrow(message);
  });

  test.runIf(process.platform === 'linux')('a program that has the port without a lock is named', async (context) => {
    const port = join(tmpdir(), `tablehand-held-${process.pid}`);
    const held = openSync(port, 'w');
    const holder = spawn('sleep', ['60'], { stdio: [held, 'ignore', 'ignore'] });
    closeSync(held);
    context.onTestFinished(() => void (holder.kill(), rmSync(port)));
    await context
      .expect(drive(context, port))
      .rejects.toThrow(`sleep (process ${holder.pid}) has the port; close that`);
  });

  test('a port that cannot be opened is named, with the cure', async (context) => {
    const { expect } = context;
    await expect(drive(context, join(tmpdir(), 'no-such-tty'))).rejects.toThrow(/no-such-tty: there is no such port/);
    await expect(drive(context, '/dev/full')).rejects.toThrow('not a serial port');
    const { port, close } = await listen(createServer(), '127.0.0.1', 0);
    await close();
    await expect(drive(context, `tcp://127.0.0.1:${port}`)).rejects.toThrow('nothing listens there');
    // Nothing is denied to root, as whom tests may run.
    const denied = new Error('Error: Permission denied, cannot open /dev/ttyUSB0');
    expect(cannotOpen('/dev/ttyUSB0', denied).message).toContain('group dialout');
  });
});

describe.concurrent('a cable that damages lines to and from Marlin', () => {
  const damage = {
    'a changed character': ['toMachine', (line) => line.replace(/ [GM]/, ' T')],
    'a lost checksum': ['toMachine', (line) => line.split('*')[0]],
    'a lost first byte': ['toMachine', (line) => line.slice(1)],
    'a lost line': ['toMachine', () => undefined],
    'a lost answer': ['toHost', () => undefined],
  };

  test.for(Object.keys(damage))('with %s now and then, each move runs exactly once', async (kind, context) => {
    const { connect, cable, mechanics } = await virtualMachine(context, 'marlin', { speedUp: 1000 });
    const gantry = await connect({ timing: IMPATIENT });
    const travel = vi.spyOn(mechanics, 'travel');
    const before = mechanics.motorPosition().zMm;
    const [way, harm] = damage[kind];
    const random = seededRandom(5);
    let faults = 0;
    cable[way] = (line) => (random.next() < 0.12 && ++faults ? harm(line) : line);
    for (let move = 0; move < 15; move++) await gantry.moveBy({ zMm: 1 }, 20);
    await gantry.settle();
    cable[way] = (line) => line;
    context.expect(faults).toBeGreaterThan(2);
    context
      .expect(travel.mock.calls.map(([to]) => to.zMm))
      .toEqual(Array.from({ length: 15 }, (_, move) => before + move + 1));
  });
});
