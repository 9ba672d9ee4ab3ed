// A printer that prints, or is hot, is asked questions and nothing else.
import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { useIn } from '../../services/hardware-bridge/gcode/in-use.ts';
import { drivenRig } from '../support/driven-rig.ts';
import { failureOf, serialPeer, soon, STOP, virtualMachine } from '../support/machines.ts';
import { Creality, Prusa } from '../support/stock-firmwares.ts';

const PRINTERS = [
  ['Marlin 2.1', 'marlin', undefined],
  ["Creality's Marlin 1.1.6", 'marlin', Creality],
  ['Prusa', 'marlin', Prusa],
  ['Klipper', 'klipper', undefined],
];
const PRINTING = { bytes: [1200, 90_000] };
const IN_USE = { code: 'printer-in-use', message: expect.stringContaining('left alone') };
const orders = (commands) => commands().filter((line) => !['M115', 'M27', 'M105', 'M114'].includes(line));

test.for([
  ['ok T:21.30 /0.00 B:20.90 /0.00 @:0 B@:0', undefined],
  ['ok T:22.1 /0.0 B:23.0 /0.0 T0:22.1 /0.0 @:0 B@:0 P:55.2 A:61.0', undefined],
  ['ok B:24.0 /0.0 C:48.0 /60.0 T0:24.0 /0.0', undefined],
  ['ok T:-15.00 /0.00 B:-15.00 /0.00 @:0 B@:0', undefined],
  ['ok T:0', undefined],
  ['ok N2 P14 B3', undefined],
  ['X:10.00 Y:0.00 Z:0.00 E:0.00 Count A:800 B:800 Z:0', undefined],
  ['TF printing byte 0/0', undefined],
  ['TF printing byte 900/900', undefined],
  ['Not SD printing.', undefined],
  ['ok T:21.00 /200.00 B:20.00 /0.00 @:127 B@:0', 'nozzle is being heated'],
  ['ok T:20.00 /0.00 B:20.00 /0.00 T0:20.00 /0.00 T1:180.00 /0.00', 'nozzle is still hot'],
  ['ok B:44.0 /0.0 T0:30.0 /0.0', 'bed is still hot'],
  ['T:150.3 E:0 W:?', 'nozzle is still hot'],
  ['SD printing byte 0/900', 'it is printing'],
  ['SD print paused', 'it is paused'],
  ['Print saved', 'it is paused'],
  ['echo:busy: paused for user', 'it is paused'],
])('"%s" tells of a use: %s', ([line, use]) => {
  expect(useIn(line)?.message).toEqual(use && expect.stringContaining(use));
});

describe.concurrent.for(PRINTERS)('%s', ([, name, Firmware]) => {
  test.for([PRINTING, { nozzle: [25, 210] }, { bed: [55, 0] }])('is refused with %j', async (work, context) => {
    const { connect, otherWork, commands } = await virtualMachine(context, name, { Firmware });
    Object.assign(otherWork, work);
    await context.expect(connect()).rejects.toMatchObject(IN_USE);
    context.expect(orders(commands)).toEqual([]);
  });

  test.for(['a stop', 'a motion', 'closing'])('that begins to print is left alone by %s', async (what, context) => {
    const { homed, otherWork, commands } = await virtualMachine(context, name, { Firmware });
    const gantry = await homed();
    Object.assign(otherWork, PRINTING);
    if (what === 'a motion') await context.expect(gantry.refuseIfInUse()).rejects.toMatchObject(IN_USE);
    if (what === 'a stop') {
      await context.expect(gantry.halt(STOP)).rejects.toMatchObject(IN_USE);
      await context.expect(gantry.stopConfirmed()).rejects.toMatchObject(IN_USE);
    }
    await gantry.close();
    context.expect([await gantry.lost, orders(commands)]).toMatchObject([IN_USE, []]);
  });
});

describe.concurrent('a printer', () => {
  test.for(['before', 'after'])(
    'that heats %s the rig connects keeps it offline, on the one connection, until it has cooled',
    async (when, context) => {
      const machine = await virtualMachine(context, 'klipper');
      const heat = () => Object.assign(machine.otherWork, { nozzle: [200, 200] });
      if (when === 'before') heat();
      const { rig, until, move, connections } = drivenRig(context, machine, { timing: { silenceMs: 700 } });
      if (when === 'after') await until({ state: 'idle' }).then(heat);
      machine.sent.length = 0;
      if (when === 'before') await until({ isInUse: true });
      await context.expect(move({ type: 'dwell', ms: 1 })).rejects.toMatchObject(IN_USE);
      rig.stop('of a test');
      await rig.untilStopIsJudged();
      context.expect(rig.status()).toMatchObject({ state: 'offline', pendingStop: { error: IN_USE } });
      rig.reset();
      machine.otherWork.nozzle = [90, 0];
      await until({ detail: expect.stringContaining('still hot') });
      context.expect([orders(machine.commands), connections()]).toEqual([[], 1]);
      delete machine.otherWork.nozzle;
      await until({ state: 'idle' });
    },
  );

  test('that another host moves while cold is left alone', async (context) => {
    const { connect, inject, sent, commands } = await virtualMachine(context, 'marlin');
    const gantry = await connect({ timing: { heartbeatMs: 50 } });
    sent.length = 0;
    let xMm = 0;
    const plotting = setInterval(() => inject(`G1 X${++xMm}`), 40);
    context.onTestFinished(() => clearInterval(plotting));
    context.expect(await gantry.lost).toMatchObject(IN_USE);
    await gantry.close();
    await context.expect(connect()).rejects.toMatchObject(IN_USE);
    context.expect(orders(commands)).toEqual([]);
  });

  test('that waits for its bed, and answers nothing, is sent one line', async (context) => {
    const peer = await serialPeer(context);
    const reporting = setInterval(() => peer.say('B:31.0 /60.0 T0:24.0 /0.0'), 50);
    context.onTestFinished(() => clearInterval(reporting));
    let told = 0;
    const ending = new AbortController();
    const connecting = failureOf(peer.connect({ whileInUse: { onUse: () => told++, signal: ending.signal } }));
    await soon(() => context.expect(told).toBeGreaterThan(5));
    ending.abort();
    context.expect([await connecting, peer.sent]).toMatchObject([IN_USE, ['M115']]);
  });

  test('that goes silent while idle, as Klipper does for a macro, is not shut down', async (context) => {
    const { connect, cable, sent } = await virtualMachine(context, 'klipper');
    const gantry = await connect({ timing: { heartbeatMs: 50, silenceMs: 500 } });
    cable.toMachine = () => undefined;
    await gantry.lost;
    await gantry.close();
    context.expect(sent).not.toContain('M112');
  });

  test('that was heated by a typed line can be switched off by another', async (context) => {
    const { connect, otherWork } = await virtualMachine(context, 'marlin');
    const gantry = await connect();
    await gantry.converse('M104 S200');
    otherWork.nozzle = [80, 200];
    await gantry.refuseIfInUse();
    context.expect(await gantry.converse('M104 S0')).toContain('ok');
  });

  test.runIf(process.platform === 'linux')(
    'is not reset by the next opening, unless it has halted',
    async (context) => {
      const { connect, address, inject } = await virtualMachine(context, 'marlin');
      const stty = (word) => execFileSync('stty', ['-F', address, word], { encoding: 'utf8' });
      stty('hupcl');
      await (await connect()).close();
      context.expect(stty('-a')).toContain('-hupcl');
      const gantry = await connect();
      inject('M112');
      await gantry.lost.then(gantry.close);
      context.expect(stty('-a')).toContain(' hupcl');
    },
  );
});
