// Thirteen faults that users have reported of other hosts, each replayed on a serial port.
import { describe, test } from 'vitest';
import { sleep } from '../../lib/work/waiting.ts';
import { failureOf, firstMatch, IMPATIENT, serialPeer, soon, virtualMachine } from '../support/machines.ts';

const timesSent = (machine, pattern) => machine.commands().filter((command) => pattern.test(command)).length;
const drop = () => undefined;

describe.concurrent('reported faults', () => {
  test.for(['without', 'with'])(
    '1: after a Resend %s an ok, the line is sent again, once',
    async (variant, context) => {
      const machine = await virtualMachine(context, 'marlin');
      const gantry = await machine.homed();
      machine.cable.toMachine = firstMatch(/G1/, (line) => line.replace('X1', 'X9'));
      if (variant === 'without') machine.cable.toHost = firstMatch(/^ok/, drop);
      await gantry.moveTo({ xMm: 1 }, 50);
      await gantry.settle();
      const moves = machine.sent.filter((line) => line.includes('G1'));
      context.expect([moves.length, moves[1], machine.mechanics.motorPosition().xMm]).toEqual([2, moves[0], 1]);
    },
  );

  test.for(['asks for the next line', 'ignores repeats'])(
    '2: a line whose ok is lost counts as delivered by a firmware that %s',
    async (variant, context) => {
      const machine = await virtualMachine(context, 'marlin');
      const gantry = await machine.homed({ timing: IMPATIENT });
      await gantry.position();
      machine.cable.toHost = firstMatch(/^ok/, drop);
      if (variant === 'asks for the next line') {
        machine.cable.toMachine = firstMatch(/M114/, (line) => {
          const next = parseInt(line.slice(1));
          machine.say(`Error:Line Number is not Last Line Number+1, Last Line: ${next - 1}`, `Resend: ${next}`, 'ok');
        });
      }
      await gantry.moveTo({ xMm: 12 }, 50);
      await gantry.moveTo({ yMm: 13 }, 50);
      await gantry.settle();
      context.expect(timesSent(machine, /^G1 X/)).toBe(1);
      context.expect(machine.mechanics.motorPosition()).toEqual({ xMm: 12, yMm: 13, zMm: 0 });
    },
  );

  test('3: an ok glued to a temperature report costs a bounded wait, and the move runs once', async (context) => {
    const machine = await virtualMachine(context, 'marlin');
    const gantry = await machine.homed({ timing: IMPATIENT });
    await gantry.position();
    const report = 'T:20.0 /0.0 B:20.0 /0.0 @:0';
    machine.cable.toHost = firstMatch(/^ok/, () => `${report} @N7ok`);
    const reporting = setInterval(() => machine.say(`${report} B@:0`), 400);
    context.onTestFinished(() => clearInterval(reporting));
    await gantry.moveTo({ xMm: 1 }, 50);
    await gantry.settle();
    context.expect([timesSent(machine, /^G1/), machine.mechanics.motorPosition().xMm]).toEqual([1, 1]);
  });

  test.for([
    ['marlin', 'with'],
    ['marlin', 'without'],
    ['grbl', 'without'],
    ['klipper', 'without'],
  ])('4: a move of 10 s is waited out on %s, %s busy lines', async ([name, variant], context) => {
    const machine = await virtualMachine(context, name);
    const gantry = await machine.homed({ timing: IMPATIENT });
    if (variant === 'without') machine.cable.toHost = (line) => (line.includes('busy') ? undefined : line);
    await gantry.moveBy({ xMm: name === 'grbl' ? -100 : 100 }, 10 / machine.mechanics.speedUp);
    await gantry.settle();
    context.expect(machine.mechanics.motorPosition().xMm).toBeCloseTo(name === 'grbl' ? 119 : 100);
  });

  test('5: a servo is not turned before the move has ended', async (context) => {
    const machine = await virtualMachine(context, 'marlin');
    const gantry = await machine.homed();
    let turnedAtMm;
    machine.cable.toMachine = firstMatch(/M280/, (line) => {
      turnedAtMm = machine.mechanics.motorPosition().xMm;
      return line;
    });
    await gantry.moveTo({ xMm: 50 }, 1);
    await gantry.perform('M280 P0 S90');
    context.expect([turnedAtMm, machine.outputs.servoDegrees]).toEqual([50, [90]]);
  });

  test.for(['auto', 'marlin'])(
    '6: Repetier, whose M400 does not wait, is refused by the driver %s',
    async (driver, context) => {
      const peer = await serialPeer(context, (line) =>
        peer.say('ok 0', ...(line === 'M115' ? ['FIRMWARE_NAME:Repetier_1.0.4 FIRMWARE_URL:example.org'] : [])),
      );
      await context
        .expect(peer.connect({ driver }))
        .rejects.toThrow(/runs Repetier_1.0.4, whose M400 cannot be trusted/);
      context.expect(new Set(peer.sent)).toEqual(new Set(['M115', 'M27', 'M105', 'M114']));
    },
  );

  test('7: M115 with no closing ok does not hold up the connection', async (context) => {
    const machine = await virtualMachine(context, 'marlin');
    machine.cable.toHost = firstMatch(/^ok/, drop);
    context.expect((await machine.connect({ timing: IMPATIENT })).firmware.name).toBe('marlin');
  });

  test('7: a firmware that gives its name and then nothing is a clear error', async (context) => {
    const peer = await serialPeer(context, (line) => line === 'M115' && peer.say('FIRMWARE_NAME:Marlin 2.1'));
    await context.expect(peer.connect({ timing: IMPATIENT })).rejects.toThrow('stopped answering after "M27"');
  });

  test('8: a byte that is not UTF-8 in a boot line is read past', async (context) => {
    const machine = await virtualMachine(context, 'marlin');
    machine.cable.toMachine = firstMatch(/M115/, () => void machine.say('echo: Ext\xf0ernal Reset', '\xf0start'));
    context.expect((await machine.connect()).firmware.name).toBe('marlin');
  });

  test('9: lines end with LF alone, so no spare ok releases G4 P0', async (context) => {
    const machine = await virtualMachine(context, 'grbl');
    const gantry = await machine.homed();
    await gantry.moveTo({ xMm: -21 }, 1);
    await gantry.settle();
    context.expect(machine.mechanics.motorPosition().xMm).toBe(199);
    context.expect(machine.sent.join('')).not.toContain('\r');
    context.expect(machine.said.filter((line) => line === 'ok')).toHaveLength(2);
  });

  test('10: after a soft-limit alarm the move fails, the queue is cleared, and $H is taken', async (context) => {
    const { expect } = context;
    const machine = await virtualMachine(context, 'grbl');
    const gantry = await machine.homed();
    const [beyond, next] = [10, -10].map((xMm) => failureOf(gantry.moveTo({ xMm }, 50)));
    expect(await beyond).toMatchObject({ code: 'gantry-fault', message: expect.stringContaining('soft limits') });
    expect(await next).toMatchObject({ code: 'not-homed' });
    await gantry.home('xy');
    await gantry.moveTo({ xMm: -20 }, 50);
    await gantry.settle();
    expect(machine.sent.filter((text) => ['\x18', '$H'].includes(text))).toEqual(['\x18', '$H']);
    expect(machine.mechanics.motorPosition().xMm).toBe(200);
  });

  test('11: a move that Klipper refuses after M84 fails as not homed, and the port stays open', async (context) => {
    const machine = await virtualMachine(context, 'klipper');
    const gantry = await machine.homed();
    await gantry.converse('M84');
    await context.expect(gantry.moveTo({ xMm: 10 }, 50)).rejects.toMatchObject({ code: 'not-homed' });
    await gantry.home('xy');
    await gantry.moveTo({ xMm: 10 }, 50);
    context.expect((await gantry.position()).xMm).toBe(10);
  });

  test.for(['marlin', 'grbl'])('12: %s is found when opening the port resets it for 2 s', async (name, context) => {
    const machine = await virtualMachine(context, name);
    machine.cable.toMachine = drop;
    const connecting = machine.connect({ timing: { bannerMs: 1000 } });
    await sleep(2000);
    await machine.boot();
    machine.cable.toMachine = (line) => line;
    context.expect((await connecting).firmware.name).toBe(name);
  });

  describe.for(['marlin', 'grbl', 'klipper'])('13: on %s', (name) => {
    test('(a) work fails when the controller goes silent with the port open', async (context) => {
      const machine = await virtualMachine(context, name);
      const gantry = await machine.connect({ timing: IMPATIENT });
      machine.cable.toMachine = drop;
      await context.expect(gantry.settle()).rejects.toThrow('stopped answering');
      context.expect((await gantry.lost).code).toBe('gantry-fault');
    });

    test('(a) so is a controller lost that goes silent while idle, and it is told to stop', async (context) => {
      const machine = await virtualMachine(context, name);
      const gantry = await machine.connect({ timing: { ...IMPATIENT, heartbeatMs: 100 } });
      await gantry.perform(name === 'grbl' ? 'M8' : 'M106');
      await soon(() => context.expect(machine.outputs.pump).toBe(1));
      machine.cable.toHost = drop;
      context.expect((await gantry.lost).message).toContain('stopped answering');
      await soon(() => context.expect(machine.outputs.pump).toBe(0));
    });

    test('(b) work fails when the port closes during the wait for a move', async (context) => {
      const machine = await virtualMachine(context, name);
      const gantry = await machine.homed();
      await gantry.moveBy({ xMm: name === 'grbl' ? -100 : 100 }, 0.01);
      const settling = failureOf(gantry.settle());
      await soon(() => context.expect(machine.commands().join()).toMatch(/M400|G4 P0/));
      machine.unplug();
      context.expect((await settling).message).toContain('check its cable');
      context.expect(await gantry.lost).toBe(await settling);
    });
  });
});
