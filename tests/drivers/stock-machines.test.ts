// What owners of machines as they are sold have run into.
import { describe, test } from 'vitest';
import { listen } from '../../lib/service/listen.ts';
import { createLog } from '../../lib/service/log.ts';
import { Mechanics } from '../../lib/simulation/mechanics.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { VirtualEbb } from '../../services/simulator/machine/virtual-ebb.ts';
import { gcodeServer } from '../../services/simulator/machine/gcode-server.ts';
import { drivenRig } from '../support/driven-rig.ts';
import { drive, failureOf, firstMatch, IMPATIENT, soon, STOP, virtualMachine } from '../support/machines.ts';
import { Creality, PrusaMini, RenamedMarlin } from '../support/stock-firmwares.ts';
import { FluidNc, Grbl09, GrblHal } from '../support/stock-grbls.ts';

const HOME = ['xy', 'z'].map((axes) => ({ type: 'home', axes, bedIsEmpty: true }));

describe.concurrent('Marlin', () => {
  test.for([
    ['G1 X5', 'Error:Failed to enable Bed Leveling'],
    ['G1 X5', 'Error:volume.init failed'],
    ['M280 P0 S20', 'Error:SD read error'],
  ])('%s is not blamed for "%s", which is shown as the printer\'s own', async ([command, error], context) => {
    const { homed, cable } = await virtualMachine(context, 'marlin');
    const warnings = [];
    const gantry = await homed({
      log: { ...createLog('test', 'critical', () => {}), warning: (text) => warnings.push(text) },
    });
    cable.toHost = firstMatch(/^ok/, () => `${error}\nok`);
    await gantry.perform(command);
    context.expect(warnings).toEqual([`The printer reports an error of its own, which no command caused: "${error}".`]);
  });

  test('a command is blamed for an error of its own', async (context) => {
    const gantry = await (await virtualMachine(context, 'marlin')).connect();
    await context.expect(gantry.perform('M280 P9 S20')).rejects.toThrow('Servo 9 out of range');
  });

  test('"paused for user" without end fails the motion, says to press the knob, and ends with it', async (context) => {
    const machine = await virtualMachine(context, 'marlin');
    const { until, move } = drivenRig(context, machine, { timing: { silenceMs: 500 } });
    await until({ state: 'idle' });
    await move(...HOME);
    let nagging;
    machine.cable.toMachine = (line) => {
      if (!nagging && !line.includes('G1')) return line;
      nagging ??= setInterval(() => machine.say('echo:busy: paused for user'), 200);
    };
    context.onTestFinished(() => clearInterval(nagging));
    const paused = { code: 'printer-in-use', message: context.expect.stringContaining('pressed its knob') };
    await context.expect(move({ type: 'move', xMm: 50 })).rejects.toMatchObject(paused);
    await until({ state: 'offline', isInUse: true });
    clearInterval(nagging);
    machine.cable.toMachine = (line) => line;
    await until({ state: 'idle' });
  });

  test('an M114 with one decimal is no fault, costs no accuracy, and still shows a move that was cut short', async (context) => {
    const { homed, cable, said, mechanics } = await virtualMachine(context, 'marlin', { Firmware: RenamedMarlin });
    cable.toHost = (line) => (line.includes('Min:') ? undefined : line);
    const gantry = await homed();
    await gantry.moveTo({ xMm: 10.26 }, 50);
    context
      .expect([(await gantry.position()).xMm, said])
      .toEqual([10.26, context.expect.arrayContaining([context.expect.stringMatching(/^X:10\.3 /)])]);
    await gantry.moveBy({ xMm: 1 }, 50).then(gantry.settle);
    context.expect(mechanics.motorPosition().xMm).toBeCloseTo(11.26, 3);
    await context.expect(gantry.moveTo({ xMm: 220.2 }, 500)).rejects.toThrow('went to X 220 mm');
  });

  test("Creality's M114 waits for rest, so a move within the soft endstops is not followed by one", async (context) => {
    const { homed, commands } = await virtualMachine(context, 'marlin', { Firmware: Creality });
    await (await homed()).moveTo({ xMm: 200, yMm: 200 }, 0.01);
    context.expect(commands().at(-1)).toMatch(/^G1 /);
  });

  test('a Prusa MINI, which ignores every move after M410, is sent none on trial, and restarted after one', async (context) => {
    const machine = await virtualMachine(context, 'marlin', { Firmware: PrusaMini });
    const { rig, profile, until, move, connections } = drivenRig(context, machine);
    await until({ state: 'idle' });
    await move(...HOME);
    context.expect(machine.commands()).not.toContain('M410');
    profile.gantry.travelMmPerS = 0.001;
    const motion = failureOf(move({ type: 'move', xMm: 150 }));
    await soon(() => context.expect(machine.commands().join()).toContain('G1 X150'));
    rig.stop('of a test');
    context.expect([(await motion).code, machine.commands().includes('M112')]).toEqual(['stopped', false]);
    await soon(() => context.expect(connections()).toBeGreaterThan(1));
    rig.reset();
    await until({ state: 'idle' });
    profile.gantry.travelMmPerS = 100;
    await move(...HOME, { type: 'move', xMm: 150 });
    context.expect(machine.mechanics.motorPosition().xMm).toBe(150);
  });

  test('M112 leaves the pump on, which is said, until the next connection resets the board', async (context) => {
    const mechanics = new Mechanics(20, () => {});
    const server = gcodeServer(mechanics);
    const { port, close } = await listen(server, '127.0.0.1', 0);
    context.onTestFinished(close);
    const connect = () => drive(context, `tcp://127.0.0.1:${port}`, { safeState: 'M107' });
    const gantry = await connect();
    await gantry.perform('M106 S255');
    await soon(() => context.expect(mechanics.outputs.pump).toBe(1));
    server.once('connection', () => context.expect(mechanics.outputs.pump).toBe(1));
    await context.expect(gantry.converse('M112')).rejects.toThrow('the pump may run until then');
    await gantry.close();
    await connect();
    context.expect(mechanics.outputs.pump).toBe(0);
  });
});

describe.concurrent("Grbl's family", () => {
  test.for([
    [Grbl09, '0.9i.20150620'],
    [GrblHal, 'grblHAL 1.1f.20260817'],
    [FluidNc, 'FluidNC v4.0.4'],
  ])('%o is found, homes, and calls for no advice', async ([Firmware, version], context) => {
    const { homed, mechanics } = await virtualMachine(context, 'grbl', { Firmware });
    context.expect((await homed()).firmware).toEqual({ name: 'grbl', version, advice: [] });
    context.expect(mechanics.motorPosition()).toEqual({ xMm: 219, yMm: 219, zMm: 249 });
  });

  test('grblHAL with $22=5 takes nothing before it has homed, and says what to do about an output', async (context) => {
    const gantry = await (await virtualMachine(context, 'grbl', { Firmware: GrblHal })).connect();
    await gantry.perform(['M3 S0', 'M5']);
    await context.expect(gantry.moveBy({ xMm: -1 }, 20)).rejects.toMatchObject({ code: 'not-homed' });
    await context.expect(gantry.perform('M8')).rejects.toThrow('take 4 off $22');
    await gantry.home('xy');
    await context.expect(gantry.perform('M999')).rejects.toThrow('refused "M999"');
    await gantry.perform('M8');
  });

  test.for([
    [50, false],
    [5000, true],
  ])('grblHAL tells that it pulses its spindle %d times a second', async ([hertz, isRefused], context) => {
    const { connect } = await virtualMachine(context, 'grbl', {
      Firmware: GrblHal,
      config: { 22: 0, 20: 0, 33: hertz },
    });
    const gantry = await connect({ settings: { zServo: { up: 'M5', down: 'M3 S90' } } });
    context
      .expect((await failureOf(gantry.moveBy({ xMm: 1 }, 20)))?.code)
      .toBe(isRefused ? 'invalid-config' : undefined);
  });

  test('0.9 says "Hold" while it brakes, and is not reset before its position stands still', async (context) => {
    const { homed, cable, sent } = await virtualMachine(context, 'grbl', { Firmware: Grbl09 });
    const gantry = await homed();
    await gantry.moveBy({ xMm: -50 }, 0.01);
    const braking = [-3, -4];
    cable.toHost = (line) => (line.startsWith('<Hold') && braking.length ? `<Hold,MPos:${braking.shift()},0,0>` : line);
    await gantry.halt(STOP);
    context.expect(sent.slice(sent.indexOf('!'), sent.indexOf('\x18')).join('')).toMatch(/^!\?{4,7}$/);
  });

  test("0.9's servo build is sent an M3, before which it gives no pulses and M5 lifts no pen", async (context) => {
    const { connect, inject, sent } = await virtualMachine(context, 'grbl', { Firmware: Grbl09 });
    inject('$I=SERVO');
    await connect({ settings: { zServo: { up: 'M5', down: 'M3 S90' } } });
    context.expect(sent.filter((line) => /^M[35]/.test(line))).toEqual(['M3 S0', 'M5']);
  });

  test('0.9 that reports no position says how to make it', async (context) => {
    const { connect, cable } = await virtualMachine(context, 'grbl', { Firmware: Grbl09 });
    cable.toHost = (line) => line.replace(/,MPos.*>/, '>');
    await context.expect(connect()).rejects.toThrow('set $10=1');
  });

  test('FluidNC is waited for while it looks for its network', async (context) => {
    const { connect, cable, say, boot } = await virtualMachine(context, 'grbl', { Firmware: FluidNc });
    cable.toMachine = () => undefined;
    const connecting = connect({ timing: { silenceMs: 600 } });
    for (let dot = 0; dot < 12; dot++) await sleep(200).then(() => say('[MSG:INFO: Connecting.]'));
    cable.toMachine = (line) => line;
    await boot();
    context.expect((await connecting).firmware.version).toContain('FluidNC');
  });

  test('FluidNC is slow to answer the reset that ends its homing, and is sent no second one before', async (context) => {
    const { connect, cable, say, sent } = await virtualMachine(context, 'grbl', { Firmware: FluidNc, speedUp: 0.1 });
    const gantry = await connect();
    void failureOf(gantry.home('xy'));
    await soon(() => context.expect(sent).toContain('$H'));
    sent.length = 0;
    let sentBefore;
    cable.toHost = firstMatch(/^Grbl/, (line) => void sleep(600).then(() => ((sentBefore = [...sent]), say(line))));
    await gantry.halt(STOP);
    context.expect(sentBefore).toEqual(['!', '\x18']);
  });

  test('a plotter with no Z motor homes, whichever way $23 sends Z', async (context) => {
    const { connect, inject, mechanics } = await virtualMachine(context, 'grbl', { config: { 23: 7 } });
    inject('$I=SERVO');
    await (await connect({ settings: { zServo: { up: 'M5', down: 'M3 S90' } } })).home('xy');
    context.expect(mechanics.motorPosition()).toMatchObject({ xMm: 1, yMm: 1 });
  });
});

describe.concurrent('an EiBotBoard', () => {
  test("taps as the AxiDraw's profile says, and a stop lifts the pen", async (context) => {
    const machine = await virtualMachine(context, 'ebb');
    const { rig, until, move } = drivenRig(context, machine, { shipped: 'axidraw' });
    await until({ state: 'idle' });
    const start = machine.mechanics.motorPosition();
    await move({ type: 'set-position', xMm: 0, yMm: 0 }, { type: 'home', axes: 'z' });
    await move({ type: 'move', xMm: 30, yMm: 20 }, { type: 'move', zMm: 0 });
    const { xMm, yMm } = machine.mechanics.motorPosition();
    context
      .expect([xMm - start.xMm, yMm - start.yMm, machine.outputs.spindle])
      .toEqual([30, 20, 1].map((mm) => context.expect.closeTo(mm, 3)));
    rig.stop('of a test');
    await rig.settled();
    await soon(() => context.expect([rig.status().state, machine.outputs.spindle]).toEqual(['stopped', 0]));
  });

  test('is sent no more than three slices that a stop would wait behind', async (context) => {
    const { connect, cable, sent } = await virtualMachine(context, 'ebb');
    const gantry = await connect({ timing: IMPATIENT });
    await gantry.position();
    cable.toHost = () => undefined;
    sent.length = 0;
    await gantry.moveTo({ xMm: 100 }, 50);
    await context.expect(gantry.halt(STOP)).rejects.toMatchObject({ code: 'gantry-fault' });
    await context.expect(gantry.stopConfirmed()).rejects.toMatchObject({ code: 'not-stopped' });
    context.expect(sent.slice(0, 4).map((line) => line.slice(0, 2))).toEqual(['SM', 'SM', 'SM', 'ES']);
  });

  test('on USB power alone is refused, since it would count steps that no motor makes', async (context) => {
    class Unpowered extends VirtualEbb {
      supply = 20;
    }
    const { connect } = await virtualMachine(context, 'ebb', { Firmware: Unpowered });
    await context.expect(connect()).rejects.toThrow('plug its power supply in');
  });

  test('too old to say when it is at rest is refused', async (context) => {
    const { connect, cable } = await virtualMachine(context, 'ebb');
    cable.toHost = (line) => line.replace(/^QM.*/, "!8 Err: Unknown command 'QM:514D'");
    await context.expect(connect()).rejects.toThrow('install 2.4.4 or later');
  });
});
