// Nothing lowers or drags the tool unless a person has asked for it.
import { describe, test } from 'vitest';
import { drivenRig } from '../support/driven-rig.ts';
import { virtualMachine } from '../support/machines.ts';

const HOME_XY = { type: 'home', axes: 'xy' };
const before = (mark, line) => (text) => (text.includes(mark) ? `${line}\n${text}` : text);

describe.concurrent('homing X and Y', () => {
  test.for([
    ['Klipper, whose [homing_override] cannot be seen', 'klipper', {}, undefined],
    [
      'Klipper with a macro for G28',
      'klipper',
      { plainHoming: true },
      before('// HELP', '// G28       : G-Code macro'),
    ],
    ['a delta with Klipper', 'klipper', { plainHoming: true }, before('// HELP', '// DELTA_CALIBRATE: Delta script')],
    ['a delta with Marlin', 'marlin', {}, before('M203', 'echo:  M665 L250.00 R124.00 H250.00')],
  ])('waits for an empty bed on %s', async ([, name, gantry, toHost], context) => {
    const machine = await virtualMachine(context, name);
    machine.cable.toHost = toHost ?? machine.cable.toHost;
    const start = machine.mechanics.motorPosition();
    const { until, move } = drivenRig(context, machine, { gantry });
    await until({ state: 'idle' });
    await context.expect(move(HOME_XY)).rejects.toMatchObject({ code: 'confirm-homing' });
    context.expect(machine.mechanics.motorPosition()).toEqual(start);
  });

  test.for([{ homingOverride: true }, { homingOverride: true, isBefore013: true }, { isBefore013: true }])(
    'over an empty bed leaves the tool up, and Z to be homed, on Klipper with %j',
    async (config, context) => {
      const machine = await virtualMachine(context, 'klipper', { config });
      const { until, move, profile } = drivenRig(context, machine);
      await until({ state: 'idle' });
      const { position } = await move({ ...HOME_XY, bedIsEmpty: true });
      context.expect(position.zMm).toBeUndefined();
      context.expect(machine.mechanics.motorPosition().zMm).toBeGreaterThanOrEqual(profile.homing.liftMm);
      const { pose } = await move({ type: 'home', axes: 'z', bedIsEmpty: true });
      context.expect(machine.mechanics.motorPosition()).toEqual(pose);
    },
  );

  test('needs no asking on a Klipper whose profile says that its homing is plain', async (context) => {
    const { until, move, profile } = drivenRig(context, await virtualMachine(context, 'klipper'), {
      gantry: { plainHoming: true },
    });
    await until({ state: 'idle' });
    context.expect((await move(HOME_XY)).position).toEqual(profile.homing.zAt);
  });
});

describe.concurrent('a lift before homing', () => {
  test('leaves Klipper before 0.13 unhomed, though that ignores SET_HOMED', async (context) => {
    const gantry = await (await virtualMachine(context, 'klipper', { config: { isBefore013: true } })).connect();
    context.expect(await gantry.lift(5, 20)).toBe(true);
    for (const target of [{ xMm: 9 }, { zMm: 1 }])
      await context.expect(gantry.moveTo(target, 20)).rejects.toMatchObject({ code: 'not-homed' });
  });
});

describe.concurrent("the plotter's profile", () => {
  test('moves the head only once Grbl is marked as a servo build, since the pen would drag', async (context) => {
    const machine = await virtualMachine(context, 'grbl', { config: { 20: 0, 22: 0 } });
    const { xMm } = machine.mechanics.motorPosition();
    const stock = drivenRig(context, machine, { shipped: 'grbl-plotter' });
    await stock.until({ state: 'idle' });
    await context.expect(stock.move({ type: 'jog', xMm: 5 })).rejects.toThrow('$I=SERVO');
    context
      .expect([machine.mechanics.motorPosition().xMm, stock.rig.firmware.advice[0]])
      .toEqual([xMm, context.expect.stringContaining('servo build')]);
    await stock.close();

    machine.inject('$I=SERVO');
    const marked = drivenRig(context, machine, { shipped: 'grbl-plotter' });
    await marked.until({ state: 'idle' });
    await marked.move({ type: 'jog', xMm: 5 });
    context.expect(machine.mechanics.motorPosition().xMm).toBe(xMm + 5);
  });
});

test.concurrent('a Marlin that levels its bed is sent no move that a stop would only interrupt', async (context) => {
  const machine = await virtualMachine(context, 'marlin');
  machine.cable.toHost = before('M203', 'echo:  M420 S1 Z10.00 ; Leveling ON');
  const gantry = await machine.homed();
  await gantry.moveTo({ xMm: 120, zMm: 3 }, 100);
  context
    .expect(machine.commands().filter((line) => line.startsWith('G1')))
    .toEqual([1, 2, 3].map((piece) => `G1 X${40 * piece}.000 Z${piece}.000 F6000.000`));
});

test.concurrent(
  'nor is a delta, which cuts each second of a move into so many blocks, unless it is of Z alone',
  async (context) => {
    const machine = await virtualMachine(context, 'marlin');
    machine.cable.toHost = before('M203', 'echo:  M665 L250.00 R124.00 H250.00 S100.00 X0.00 Y0.00 Z0.00');
    const gantry = await machine.homed();
    await gantry.moveTo({ xMm: 30 }, 100);
    await gantry.moveTo({ zMm: 30 }, 100);
    context
      .expect(machine.commands().filter((line) => line.startsWith('G1')))
      .toEqual(['X10', 'X20', 'X30', 'Z30'].map((target) => `G1 ${target}.000 F6000.000`));
  },
);
