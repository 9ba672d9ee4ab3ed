// Habits of the real firmwares and of `serialport` that a host would not expect, each met on a serial port.
import { readdirSync } from 'node:fs';
import { SerialPort } from 'serialport';
import { describe, test, vi } from 'vitest';
import { sleep } from '../../lib/work/waiting.ts';
import { openWire } from '../../services/hardware-bridge/wire.ts';
import {
  failureOf,
  firstMatch,
  IMPATIENT,
  isSingleByte,
  PUMP,
  serialPeer,
  soon,
  STOP,
  virtualMachine,
} from '../support/machines.ts';

/** Slow enough that no test sees a move end. */
const CRAWL = 0.01;

async function homed(context, name, { timing, ...options } = {}) {
  const machine = await virtualMachine(context, name, options);
  const gantry = await machine.homed({ timing });
  await gantry.position();
  machine.sent.length = machine.said.length = 0;
  const start = machine.mechanics.motorPosition().xMm;
  const inwards = name === 'grbl' ? -1 : 1;
  return {
    ...machine,
    gantry,
    expect: context.expect,
    go: (mm, speedMmPerS = 50) => gantry.moveBy({ xMm: inwards * mm }, speedMmPerS),
    goneMm: () => Math.abs(machine.mechanics.motorPosition().xMm - start),
    untilSent: (pattern) =>
      soon(() => context.expect(machine.commands()).toContainEqual(context.expect.stringMatching(pattern))),
  };
}

describe.concurrent.for(['marlin', 'grbl', 'klipper'])('every controller: %s', (name) => {
  test('ok for a move means queued', async (context) => {
    const { gantry, go, goneMm, expect } = await homed(context, name);
    await go(20, 1);
    await gantry.settle();
    expect(goneMm()).toBe(20);
    await go(100, CRAWL);
    expect(goneMm()).toBeLessThan(100);
  });

  test('an ok does not prove success', async (context) => {
    const { gantry, go, inject, untilSent, said, expect } = await homed(context, name);
    await go(100, name === 'grbl' ? CRAWL : 100);
    const failing = failureOf(name === 'grbl' ? gantry.settle() : gantry.perform('M9999'));
    if (name === 'grbl') await untilSent(/G4 P0/).then(() => inject('\x18'));
    expect(await failing).toMatchObject({ code: 'gantry-fault' });
    expect(said.slice(said.findIndex((line) => /Unknown|ALARM/.test(line)))).toContain('ok');
  });

  test('numbers are written in fixed notation, and NaN not at all', async (context) => {
    const { gantry, commands, expect } = await homed(context, name);
    await expect(gantry.moveTo({ xMm: NaN }, 50)).rejects.toThrow(RangeError);
    await gantry.moveTo({ xMm: 1e-7 }, 50);
    expect((await gantry.position()).xMm).toBe(0);
    expect(commands().filter((line) => line.includes('G1'))).toEqual([expect.stringContaining('X0.000 ')]);
  });

  test('lines end with LF only, and bytes that are not UTF-8 are read past', async (context) => {
    const { gantry, go, goneMm, cable, sent, expect } = await homed(context, name);
    cable.toHost = (line) => `\xf0\xff\n${line}`;
    await go(5);
    await gantry.settle();
    expect([goneMm(), sent.join('').includes('\r')]).toEqual([5, false]);
  });

  test('a restart in mid-job is a loss', async (context) => {
    const { gantry, go, boot, inject, expect } = await homed(context, name);
    await go(5);
    await gantry.settle();
    await (name === 'klipper' ? inject('FIRMWARE_RESTART') : boot());
    expect((await gantry.lost).message).toContain('lost its position');
    await expect(go(5)).rejects.toBe(await gantry.lost);
  });

  test('the stop is on the wire when halt returns', async (context) => {
    const machine = await virtualMachine(context, name);
    const written = [];
    const gantry = await machine.connect({ log: { debug: (line) => written.push(line) } });
    await gantry.home('xy');
    await gantry.moveBy({ xMm: name === 'grbl' ? -100 : 100 }, CRAWL);
    const halting = gantry.halt(STOP);
    context.expect(written.at(-1)).toBe({ marlin: '> M410\nM107', grbl: '> !', klipper: '> M112' }[name]);
    await halting;
  });

  test('a lift at the top of the travel is no error', async (context) => {
    const { gantry, mechanics, expect } = await homed(context, name);
    if (name !== 'grbl') await gantry.moveTo({ zMm: 249 }, 1000);
    expect(await gantry.lift(10, 20)).toBe(true);
    await gantry.settle();
    expect(mechanics.motorPosition().zMm).toBe(name === 'marlin' ? 250 : 249);
  });

  test('a pump that was left running is switched off on connecting', async (context) => {
    const { connect, inject, outputs } = await virtualMachine(context, name);
    if (name === 'grbl') inject('$X');
    inject(PUMP[name].on);
    await soon(() => context.expect(outputs.pump).toBe(1));
    await connect();
    await soon(() => context.expect(outputs.pump).toBe(0));
  });
});

describe.concurrent('Marlin', () => {
  const marlin = (context, options) => homed(context, 'marlin', options);

  test('lines are numbered and summed, beginning with N0 M110 N0*125', async (context) => {
    const { connect, sent, said } = await virtualMachine(context, 'marlin');
    await connect();
    const numbered = sent.filter((line) => !['M115', 'M27', 'M105', 'M114'].includes(line));
    context.expect(numbered[0]).toBe('N0 M110 N0*125');
    numbered.forEach((line, index) => context.expect(line).toMatch(new RegExp(`^N${index} .+\\*\\d+$`)));
    context.expect(said.join()).not.toContain('Resend');
  });

  test.for(['Resend: ', 'Resend:'])('the ok after "%s" belongs to the rejection', async (wording, context) => {
    const { gantry, go, goneMm, cable, expect } = await marlin(context);
    await go(20, 1);
    cable.toMachine = firstMatch(/M400/, (line) => `${line}1`);
    cable.toHost = (line) => line.replace('Resend: ', wording);
    await gantry.settle();
    expect(goneMm()).toBe(20);
  });

  test('a repeated line number gets no reply, so none is repeated after a silence', async (context) => {
    const { gantry, cable, sent, expect } = await marlin(context, { timing: IMPATIENT });
    cable.toHost = firstMatch(/^ok/, () => undefined);
    await gantry.settle();
    const first = parseInt(sent[0].slice(1));
    expect(sent.slice(0, 2).map((line) => line.split('*')[0])).toEqual([`N${first} M400`, `N${first + 1} M114`]);
  });

  test('a line that lost its number runs unchecked, so the position counts as lost', async (context) => {
    const { gantry, go, cable, commands, expect } = await marlin(context);
    cable.toMachine = firstMatch(/G1/, (line) => line.replace(/^N\d+ /, '').replace('X20', 'X30'));
    await expect(go(20).then(gantry.settle)).rejects.toThrow('check its cable');
    expect(await gantry.lost).toMatchObject({ code: 'gantry-fault' });
    expect(commands().filter((line) => line.startsWith('G1'))).toHaveLength(1);
  });

  test.for(['ok T:19.37 /0.00 B:19.37 /0.00 @:0 B@:0', 'ok N2 P14 B3'])('"%s" is an ok', async (ok, context) => {
    const { gantry, cable, commands, expect } = await marlin(context);
    cable.toHost = (line) => (line === 'ok' ? ok : line);
    await gantry.settle();
    expect(commands()).toEqual(['M400']);
  });

  test('blank and comment lines get no reply, so they are not sent', async (context) => {
    const { gantry, commands, expect } = await marlin(context);
    expect([await gantry.converse(''), await gantry.converse('; note')]).toEqual([[], []]);
    expect(await gantry.converse('G90 ; note')).toEqual(['ok']);
    expect(commands()).toEqual(['G90']);
  });

  test('unknown and lower-case commands are answered with ok, and are no success', async (context) => {
    const { gantry, go, expect } = await marlin(context);
    expect(await gantry.converse('g1 x5')).toEqual(['echo:Unknown command: "g1 x5"', 'ok']);
    await expect(gantry.perform('M9999')).rejects.toThrow('refused "M9999": it does not know it');
    await expect(gantry.perform('M280 P9 S0')).rejects.toThrow('Servo 9 out of range');
    await go(1);
  });

  test('busy lines extend the time-out', async (context) => {
    const { gantry, inject, goneMm, said, expect } = await marlin(context, { timing: IMPATIENT });
    // A move of 7 s that the driver knows nothing of.
    inject('G1 X140 F60');
    await sleep(500);
    await gantry.settle();
    await soon(() => expect(goneMm()).toBe(140));
    expect(said.filter((line) => line.includes('busy')).length).toBeGreaterThan(0);
  });

  test('M114 gives the target in mid-move, so a position is asked at rest', async (context) => {
    const { gantry, go, goneMm, expect } = await marlin(context);
    await go(20, 1);
    expect([(await gantry.position()).xMm, goneMm()]).toEqual([20, 20]);
  });

  test('soft endstops clamp silently, which is noticed before the next move is sent', async (context) => {
    const { gantry, goneMm, expect } = await marlin(context);
    await expect(gantry.moveTo({ xMm: 250 }, 500)).rejects.toThrow('went to X 220 mm in place of 250 mm');
    expect([goneMm(), (await gantry.position()).xMm]).toEqual([220, 220]);
  });

  test('soft endstops do nothing before homing, so what passed then is checked again', async (context) => {
    const gantry = await (await virtualMachine(context, 'marlin')).connect();
    await gantry.moveTo({ xMm: -5 }, 50);
    await gantry.home('xy');
    await context.expect(gantry.moveTo({ xMm: -5 }, 50)).rejects.toMatchObject({ code: 'gantry-fault' });
  });

  test('a tap within known bounds takes one line a step', async (context) => {
    const { gantry, sent, commands, expect } = await marlin(context);
    for (const mm of [0, 50]) await gantry.moveTo({ xMm: mm, yMm: mm, zMm: mm }, 100);
    sent.length = 0;
    for (const target of [{ xMm: 9, yMm: 9 }, { zMm: 1 }]) await gantry.moveTo(target, 100);
    await gantry.dwell(80);
    await gantry.moveTo({ zMm: 5 }, 100);
    await gantry.settle();
    expect(commands().map((line) => line.split(' ')[0])).toEqual(['G1', 'G1', 'G4', 'G1', 'M400']);
  });

  test('M114 may wait for rest, so none is sent while a tap is down, however low it goes', async (context) => {
    const { gantry, sent, commands, expect } = await marlin(context);
    await gantry.moveTo({ zMm: 5 }, 100);
    sent.length = 0;
    for (const zMm of [1, 1.1, 5]) await gantry.moveTo({ zMm }, 100);
    expect(commands().map((line) => line.split(' ')[0])).toEqual(['G1', 'G1', 'G1']);
    await gantry.moveTo({ zMm: -1 }, 100);
    await expect(gantry.settle()).rejects.toThrow('went to Z 0 mm in place of -1 mm');
  });

  test('idle motors switch off silently, so the time-out is disabled until the connection closes', async (context) => {
    const { gantry, go, outputs, expect } = await marlin(context);
    await go(1).then(gantry.settle);
    expect(outputs.motorsOffAt).toBe(Infinity);
    await gantry.close();
    expect(outputs.motorsOffAt).toBeLessThan(Infinity);
  });

  test('M106 is acknowledged before the pin changes, so a pump is M400, M106, G4', async (context) => {
    const { gantry, go, commands, outputs, expect } = await marlin(context);
    await go(5);
    await gantry.perform('M106 S255');
    await gantry.dwell(300);
    expect([outputs.pump, commands().slice(-4)]).toEqual([1, ['M400', 'M106 S255', 'G4 P250', 'G4 P50']]);
  });

  test('G4 P is milliseconds, and waits for queued moves', async (context) => {
    const { gantry, go, goneMm, commands, expect } = await marlin(context);
    await go(20, 1);
    await gantry.dwell(100);
    expect([goneMm(), commands().at(-1)]).toEqual([20, 'G4 P100']);
  });

  test('M410 releases a waiting M400 with a normal ok, which is no arrival, and blocks', async (context) => {
    const { gantry, go, goneMm, untilSent, expect } = await marlin(context, { speedUp: 2 });
    await go(100, CRAWL);
    const settling = failureOf(gantry.settle());
    await untilSent(/M400/);
    const { xMm } = await gantry.halt(STOP);
    expect([await settling, xMm]).toEqual([STOP, expect.closeTo(goneMm(), 1)]);
    await go(1).then(gantry.settle);
    expect(goneMm()).toBeCloseTo(xMm + 1, 1);
  });

  test('M112 is final and leaves the fan on, so a halt does without it, and one from elsewhere is a loss', async (context) => {
    const { gantry, go, inject, sent, expect } = await marlin(context);
    await go(100, CRAWL);
    await gantry.halt(STOP);
    expect(sent).not.toContain('M112');
    inject('M112');
    expect((await gantry.lost).message).toContain('switch it off and on');
  });

  test('a stop is heard only while a slot is free, so silences never fill the last one', async (context) => {
    const { gantry, go, goneMm, cable, commands, expect } = await marlin(context, { timing: IMPATIENT });
    await go(100, CRAWL);
    cable.toHost = (line) => (line.includes('busy') ? undefined : line);
    const settling = failureOf(gantry.settle());
    await sleep(5500);
    expect(commands().slice(commands().indexOf('M400'))).toEqual(['M400', 'M114', 'M114']);
    await gantry.halt(STOP);
    expect([await settling, goneMm() < 50]).toEqual([STOP, true]);
  });

  test('a missed endstop halts the firmware', async (context) => {
    const { gantry, cable, say, expect } = await marlin(context);
    cable.toMachine = firstMatch(/G28/, () => void say('echo:Homing Failed', 'Error:Printer halted. kill() called!'));
    await expect(gantry.home('xy')).rejects.toThrow('switch it off and on');
  });

  test('a build that refuses unhomed moves cannot lift', async (context) => {
    const { gantry, cable, expect } = await marlin(context);
    cable.toHost = firstMatch(/^ok/, () => 'echo:Home XYZ First\nok');
    expect(await gantry.lift(5, 5)).toBe(false);
  });
});

describe.concurrent('Grbl', () => {
  const grbl = (context, options) => homed(context, 'grbl', options);
  const lines = (sent) => sent.filter((text) => !isSingleByte(text));

  test('its buffers are small, so one short line is in flight at a time, without a checksum', async (context) => {
    const { gantry, go, goneMm, cable, sent, said, expect } = await grbl(context);
    let mostInFlight = 0;
    cable.toMachine = (line) => {
      mostInFlight = Math.max(mostInFlight, lines(sent).length - said.filter((answer) => answer === 'ok').length);
      return line;
    };
    await Promise.all(Array.from({ length: 30 }, () => go(1, 2)));
    await gantry.settle();
    expect([goneMm(), mostInFlight]).toEqual([30, 1]);
    expect(sent.filter((line) => line.length >= 80 || line.includes('*'))).toEqual([]);
  });

  test('there are no resends, so a line whose answer is lost is a loss', async (context) => {
    const { gantry, cable, sent, expect } = await grbl(context, { timing: IMPATIENT });
    cable.toHost = firstMatch(/^ok/, () => undefined);
    await expect(gantry.settle()).rejects.toThrow('stopped answering');
    expect(lines(sent)).toEqual(['G4 P0']);
  });

  test('each line gets one ok or error, and M400 and M114 are errors', async (context) => {
    const { gantry, go, said, expect } = await grbl(context);
    await go(5).then(gantry.position);
    expect(said.join()).not.toContain('error');
    expect([await gantry.converse('M400'), await gantry.converse('M114')]).toEqual([['error:23'], ['error:20']]);
    await expect(gantry.perform('M106')).rejects.toThrow('refused "M106": error 20');
  });

  test('G1 needs a feed rate, even after a reset, and G4 P is seconds', async (context) => {
    const { gantry, go, commands, expect } = await grbl(context);
    await gantry.halt(STOP);
    await go(5);
    await gantry.dwell(250);
    expect(lines(commands()).slice(-2)).toEqual(['G53 G1 X-6.000 F3000.000', 'G4 P0.250']);
  });

  test('? is a single byte with no ok, and is sent five times a second at most', async (context) => {
    const { gantry, sent, expect } = await grbl(context);
    const began = performance.now();
    for (let ask = 0; ask < 4; ask++) await gantry.position();
    expect(sent).toEqual(['?', '?', '?', '?']);
    expect(performance.now() - began).toBeGreaterThan(590);
  });

  test('? is not answered while homing, which is waited out', async (context) => {
    const { connect, mechanics, sent } = await virtualMachine(context, 'grbl', { speedUp: 2.5 });
    await (await connect({ timing: IMPATIENT })).home('xy');
    context.expect([sent.at(-2), mechanics.motorPosition()]).toEqual(['$H', { xMm: 219, yMm: 219, zMm: 249 }]);
  });

  test('in a feed hold lines get no reply, so one from its own button is a loss', async (context) => {
    const { gantry, go, inject, expect } = await grbl(context);
    await go(100, CRAWL);
    inject('!');
    await expect(gantry.settle()).rejects.toThrow('put on hold (Hold:0)');
  });

  test('a halt is !, Hold:0, 0x18, which keeps the position and turns M3 and M8 off', async (context) => {
    const { gantry, go, goneMm, cable, sent, outputs, expect } = await grbl(context);
    await gantry.perform(['M3 S1000', 'M8']);
    await go(100, CRAWL);
    cable.toHost = firstMatch(/Hold:0/, (line) => line.replace('Hold:0', 'Hold:1'));
    const { xMm } = await gantry.halt(STOP);
    expect(sent.filter(isSingleByte).join('')).toContain('!??\x18');
    expect([-1 - xMm, outputs.spindle, outputs.pump]).toEqual([expect.closeTo(goneMm(), 2), 0, 0]);
    await gantry.moveTo({ xMm: -5 }, 50);
  });

  test('0x18 while moving gives ALARM:3 and then an ok, for a move that did not finish', async (context) => {
    const { gantry, go, inject, untilSent, expect } = await grbl(context);
    await go(100, CRAWL);
    const settling = failureOf(gantry.settle());
    await untilSent(/G4 P0/);
    inject('\x18');
    expect((await settling).message).toContain('reset while it moved');
    await expect(gantry.moveTo({ xMm: -5 }, 50)).rejects.toMatchObject({ code: 'not-homed' });
  });

  test('soft limits are off by default, and the motors let go, which is advised against', async (context) => {
    const { connect } = await virtualMachine(context, 'grbl', { config: { 1: 25, 20: 0 } });
    const { expect } = context;
    expect((await connect()).firmware.advice).toEqual([
      expect.stringContaining('$1=255'),
      expect.stringContaining('$20=1'),
    ]);
  });

  test.for([{}, { 10: 0 }, { 13: 1 }])(
    'machine coordinates are negative, and are used despite a work offset, with %j',
    async (config, context) => {
      const { gantry, mechanics, expect } = await grbl(context, { config });
      await gantry.converse('G92 X50 Y50 Z50');
      await gantry.moveTo({ xMm: -20, yMm: -30 }, 100);
      const near = (mm) => expect.closeTo(mm, 2);
      expect(await gantry.position()).toEqual({ xMm: near(-20), yMm: near(-30), zMm: near(-1) });
      expect(mechanics.motorPosition()).toMatchObject({ xMm: 200, yMm: 190 });
    },
  );

  test('after a soft limit it hears only 0x18, whose stray ok answers nothing; a jog is only error:15', async (context) => {
    const { gantry, go, goneMm, expect } = await grbl(context);
    expect(await gantry.converse('$J=G90 X10 F600')).toEqual(['error:15']);
    await expect(gantry.moveTo({ xMm: 10 }, 50)).rejects.toThrow('alarm 2');
    await go(20, 1).then(gantry.settle);
    expect(goneMm()).toBe(20);
  });

  test.for([
    ['$X', 'G0 X10'],
    ['$X', '!'],
  ])('it is found, though an earlier host left it deaf with %s and %s', async (left, context) => {
    const { connect, inject } = await virtualMachine(context, 'grbl');
    for (const text of left) await sleep(10).then(() => inject(text));
    context.expect((await connect({ timing: IMPATIENT })).firmware.name).toBe('grbl');
  });

  test('with homing on it boots into Alarm, and takes no target until it has homed', async (context) => {
    const gantry = await (await virtualMachine(context, 'grbl')).connect();
    await context.expect(gantry.moveTo({ xMm: -5 }, 50)).rejects.toMatchObject({ code: 'not-homed' });
    await gantry.moveBy({ xMm: -5 }, 50);
    await gantry.home('xy');
    await gantry.moveTo({ xMm: -7 }, 50);
    context.expect(await gantry.position()).toEqual({ xMm: -7, yMm: -1, zMm: -1 });
  });

  test('with homing off $H is an error, and it lifts and moves from where it stands', async (context) => {
    const gantry = await (await virtualMachine(context, 'grbl', { config: { 20: 0, 22: 0 } })).connect();
    await context.expect(gantry.home('xy')).rejects.toThrow('set $22=1');
    await gantry.lift(3, 20);
    await gantry.moveTo({ xMm: 7 }, 50);
    context.expect(await gantry.position()).toEqual({ xMm: 7, yMm: 0, zMm: 3 });
  });

  test('with homing off, an alarm is told once, and does not lock it for good', async (context) => {
    const { connect, inject } = await virtualMachine(context, 'grbl', { config: { 20: 0, 22: 0 } });
    const gantry = await connect();
    await gantry.moveTo({ xMm: 100 }, CRAWL);
    inject('\x18');
    await context.expect(gantry.settle()).rejects.toThrow('alarm 3');
    await gantry.moveTo({ xMm: 7 }, 50);
    context.expect(await gantry.halt(STOP)).toBeDefined();
  });

  test('$H moves every axis, so X and Y are not homed if Z would go down', async (context) => {
    const { connect, sent } = await virtualMachine(context, 'grbl', { config: { 23: 4 } });
    await context.expect((await connect()).home('xy')).rejects.toThrow('Z home downwards');
    context.expect(sent).not.toContain('$H');
  });

  test('M3 and M8 wait for queued moves, and M3 needs S above 0', async (context) => {
    const { gantry, go, goneMm, outputs, expect } = await grbl(context);
    await go(20, 1);
    await gantry.perform(['M8', 'M3']);
    expect([goneMm(), outputs.pump, outputs.spindle]).toEqual([20, 1, 0]);
    await gantry.perform('M3 S500');
    expect(outputs.spindle).toBe(0.5);
  });

  test('an alarm while idle is a loss', async (context) => {
    const { gantry, say, expect } = await grbl(context, { timing: { heartbeatMs: 100 } });
    say('ALARM:1', '[MSG:Reset to continue]');
    expect((await gantry.lost).message).toContain('limit switch');
  });
});

describe.concurrent('Klipper', () => {
  test('a move out of range is refused, and the next one runs', async (context) => {
    const { gantry, go, goneMm, expect } = await homed(context, 'klipper');
    await expect(go(500)).rejects.toMatchObject({ code: 'out-of-reach' });
    await go(5).then(gantry.settle);
    expect(goneMm()).toBe(5);
  });

  test('without SET_KINEMATIC_POSITION it cannot lift, and says how to get it', async (context) => {
    const gantry = await (await virtualMachine(context, 'klipper', { config: { forceMove: false } })).connect();
    context
      .expect([await gantry.lift(5, 5), gantry.firmware.advice.join()])
      .toEqual([false, context.expect.stringContaining('enable_force_move')]);
  });

  test('with it, an offset needs no homing, and leaves the axes unhomed', async (context) => {
    const { connect, mechanics } = await virtualMachine(context, 'klipper');
    const { xMm, yMm, zMm } = mechanics.motorPosition();
    const gantry = await connect();
    await gantry.moveBy({ xMm: -4, zMm: 6 }, 20);
    await gantry.settle();
    context.expect(mechanics.motorPosition()).toEqual({ xMm: xMm - 4, yMm, zMm: zMm + 6 });
    await context.expect(gantry.moveTo({ zMm: 1 }, 20)).rejects.toMatchObject({ code: 'not-homed' });
  });

  test('its idle time-out also guards the heaters, so it is never changed, but begun anew', async (context) => {
    const { connect, sent, outputs } = await virtualMachine(context, 'klipper');
    const gantry = await connect({ timing: { heartbeatMs: 50 } });
    await soon(() => context.expect(sent).toContain('G4 P0'));
    await gantry.close();
    context.expect([outputs.motorsOffAt < Infinity, sent.join().includes('IDLE')]).toEqual([true, false]);
  });

  test("a shutdown from elsewhere is a loss, and is a person's to end", async (context) => {
    const { gantry, inject, connect, sent, expect } = await homed(context, 'klipper');
    inject('M112');
    await gantry.lost;
    await gantry.close();
    await expect(connect()).rejects.toThrow('run FIRMWARE_RESTART');
    expect(sent).not.toContain('FIRMWARE_RESTART');
  });
});

describe.concurrent('serialport', () => {
  test('its binaries for x64, arm64 and armv7 ship in the package, so it opens a port unbuilt', async (context) => {
    const shipped = readdirSync('node_modules/@serialport/bindings-cpp/prebuilds');
    context.expect(shipped).toEqual(context.expect.arrayContaining(['linux-x64', 'linux-arm64', 'linux-arm']));
    await (await virtualMachine(context, 'marlin')).connect();
  });

  test('a pty takes 250000 baud but has no modem lines, and list() needs udev: neither is asked for', async (context) => {
    const spies = [vi.spyOn(SerialPort, 'list'), ...['set', 'get'].map((name) => vi.spyOn(SerialPort.prototype, name))];
    const gantry = await (await virtualMachine(context, 'marlin')).connect({ baudRate: 250_000 });
    await gantry.halt(STOP);
    await gantry.close();
    for (const spy of spies) context.expect(spy).not.toHaveBeenCalled();
  });

  test('a second open fails on the lock, which is never bypassed, and disturbs nothing', async (context) => {
    const { connect } = await virtualMachine(context, 'marlin');
    const first = await connect();
    await context.expect(connect()).rejects.toThrow(/locked by another program; close that, or .* OctoPrint/);
    await first.settle();
  });

  test('a peer that dies is noticed, and nothing waits for a write that never calls back', async (context) => {
    const { connect, unplug } = await virtualMachine(context, 'marlin');
    const gantry = await connect();
    unplug();
    const loss = await gantry.lost;
    for (const attempt of [gantry.settle, () => gantry.halt(STOP)]) await context.expect(attempt()).rejects.toBe(loss);
    await gantry.close();
  });

  test('a peer that dies between two reads is noticed without a write', async (context) => {
    const { address, unplug } = await serialPeer(context);
    const wire = await openWire(address, 115_200);
    context.onTestFinished(() => wire.close());
    const closed = vi.fn();
    wire.input.on('close', closed);
    await unplug();
    wire.input.resume();
    await soon(() => context.expect(closed).toHaveBeenCalledOnce());
  });
});
