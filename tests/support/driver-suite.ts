// What every driver must do.
import { describe, test } from 'vitest';
import { AXES } from '../../contracts/rig/motion.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { failureOf, PUMP, soon, STOP, virtualMachine } from './machines.ts';

export const virtualRig = (name, Firmware, stop) => async (context) => {
  const { connect, mechanics, outputs } = await virtualMachine(context, name, { speedUp: 10, Firmware });
  const truth = { position: () => mechanics.motorPosition(), pumps: () => outputs.pump > 0 };
  return { name, connect, truth, pump: PUMP[name], speedUp: 10, stop };
};

/**
 * `makeRig(context)` gives:
 * - `name`, as the firmware is to be reported, `connect(options)`, `pump: { on, off }` and `speedUp`;
 * - `truth`, which only a stand-in can tell: where the motors are, and whether the pump runs;
 * - `stop`: whether a stop in mid-move `keeps` the position, `loses` it, or `restarts` the controller.
 */
export const driverSuite = (title, makeRig, options) =>
  describe(title, { concurrent: true, ...options }, () =>
    suiteOn(async (context) => withTraits(await makeRig(context))),
  );

const withTraits = (rig) => ({
  ...rig,
  stop: rig.stop ?? (rig.name === 'klipper' ? 'loses' : 'keeps'),
  hasSwitches: !['gpio', 'ebb'].includes(rig.name),
  axes: rig.name === 'ebb' ? ['xMm', 'yMm'] : AXES,
});

function suiteOn(makeRig) {
  /** Homes, and goes to a start 10 mm from the switches. Offsets count away from the switches, 50 mm at most. */
  async function ready(context, options) {
    const rig = await makeRig(context);
    let gantry = await rig.connect(options);
    if (rig.hasSwitches) {
      await gantry.lift(2, 4);
      await gantry.home('xy');
      await gantry.home('z');
    }
    const home = await gantry.position();
    const away = (axis) => ((rig.name === 'grbl' ? home[axis] > -50 : home[axis] > 50) ? -1 : 1);
    const at = (offset = {}) =>
      Object.fromEntries(rig.axes.map((axis) => [axis, home[axis] + away(axis) * (10 + (offset[axis] ?? 0))]));
    await gantry.moveTo(at(), 20);
    await gantry.settle();
    const start = rig.truth?.position();

    async function expectAt(offset) {
      if (rig.truth) {
        const moved = (axis) => away(axis) * (rig.truth.position()[axis] - start[axis]);
        for (const axis of rig.axes) context.expect(moved(axis)).toBeCloseTo(offset[axis] ?? 0, 1);
      }
      const position = await gantry.position();
      for (const axis of rig.axes) context.expect(position[axis]).toBeCloseTo(at(offset)[axis], 1);
    }

    /** Takes over a minute by the clock, so that no test sees it end. */
    const crawl = () => gantry.moveTo(at({ xMm: 40 }), 0.5 / rig.speedUp);

    /** Resolves with the position, if one is kept. Every stop must be confirmed. */
    async function halt() {
      const halting = gantry.halt(STOP);
      const [position] = await Promise.all([
        rig.stop === 'restarts' ? halting.catch(() => undefined) : halting,
        gantry.stopConfirmed(),
      ]);
      return position;
    }

    /** The head is at rest far short of the crawl's end, with the pump off, and is driven again. */
    async function expectHalted(position, { wasAtRest = false } = {}) {
      const { expect } = context;
      expect(position === undefined).toBe(rig.stop !== 'keeps' && !wasAtRest);
      if (position) expect(Math.abs(position.xMm - at().xMm)).toBeLessThan(30);
      const halted = rig.truth?.position();
      await sleep(300);
      if (rig.truth) {
        expect(rig.truth.position()).toEqual(halted);
        expect(Math.abs(halted.xMm - start.xMm)).toBeLessThan(30);
        if (position) expect(halted.xMm - start.xMm).toBeCloseTo(position.xMm - at().xMm, 1);
        await soon(() => expect(rig.truth.pumps()).toBe(false));
      }
      if (!position && rig.stop === 'restarts') gantry = await gantry.close().then(() => rig.connect(options));
      if (position) expect(await gantry.position()).toEqual(position);
      else for (const axes of ['xy', 'z']) await gantry.home(axes);
      await gantry.moveTo(at({ yMm: 5 }), 20);
      await gantry.settle();
      await expectAt({ yMm: 5 });
    }

    async function startPump() {
      await gantry.perform(rig.pump.on);
      if (rig.truth) await soon(() => context.expect(rig.truth.pumps()).toBe(true));
    }

    return { ...rig, gantry, at, away, expectAt, crawl, halt, expectHalted, startPump };
  }

  test('it says what it is, and connecting moves nothing', async (context) => {
    const { expect } = context;
    const { connect, truth, name } = await makeRig(context);
    const before = truth?.position();
    const gantry = await connect();
    expect(gantry.firmware).toEqual({ name, version: expect.stringMatching(/\d/), advice: expect.any(Array) });
    await gantry.settle();
    expect(truth?.position()).toEqual(before);
  });

  test('before homing, a lift raises the tool, or leaves that to homing', async (context) => {
    const { connect, truth, name } = await makeRig(context);
    const gantry = await connect();
    const before = truth?.position() ?? (await gantry.position());
    const hasLifted = await gantry.lift(3, 4);
    await gantry.settle();
    // Its pen hangs on a servo.
    if (name === 'ebb') return context.expect(hasLifted).toBe(false);
    if (name === 'grbl') await gantry.home('xy');
    // Only Klipper may refuse. Grbl counts from its top switch once it has homed, and Klipper from the lift's start.
    context.expect(hasLifted || name === 'klipper').toBe(true);
    if (truth || name === 'marlin') {
      context.expect((truth?.position() ?? (await gantry.position())).zMm).toBeGreaterThan(before.zMm + 2.9);
    }
  });

  test('it settles only when the move has ended', async (context) => {
    const { gantry, at, expectAt, speedUp } = await ready(context);
    const began = performance.now();
    await gantry.moveTo(at({ xMm: 20.5, yMm: 7.25, zMm: 1 }), 20 / speedUp);
    await gantry.settle();
    context.expect(performance.now() - began).toBeGreaterThan(1000);
    await expectAt({ xMm: 20.5, yMm: 7.25, zMm: 1 });
  });

  test('an axis that is left out stays, and offsets add up', async (context) => {
    const { gantry, at, away, expectAt } = await ready(context);
    await gantry.moveTo({ yMm: at({ yMm: 4 }).yMm }, 20);
    for (const mm of [3, -1, 1e-7]) await gantry.moveBy({ xMm: mm * away('xMm') }, 20);
    await gantry.settle();
    await expectAt({ xMm: 2, yMm: 4 });
  });

  test('it takes more moves than a firmware can queue', async (context) => {
    const { gantry, at, expectAt } = await ready(context);
    for (let move = 1; move <= 40; move++) await gantry.moveTo(at({ xMm: move / 2, yMm: move % 2 }), 20);
    await gantry.settle();
    await expectAt({ xMm: 20 });
  });

  test('a number that is not finite is refused, and the machine stays usable', async (context) => {
    const { gantry, at, expectAt } = await ready(context);
    for (const bad of [NaN, Infinity]) {
      await context.expect(gantry.moveTo({ xMm: bad }, 20)).rejects.toThrow(RangeError);
      await context.expect(gantry.moveBy({ zMm: bad }, 20)).rejects.toThrow(RangeError);
      await context.expect(gantry.moveTo(at({ xMm: 9 }), bad)).rejects.toThrow(RangeError);
      await context.expect(gantry.dwell(bad)).rejects.toThrow(RangeError);
    }
    await gantry.settle();
    await expectAt({});
  });

  test('a dwell lasts as long as was asked, in milliseconds', async (context) => {
    const { gantry, speedUp } = await ready(context);
    const began = performance.now();
    await gantry.dwell(600 * speedUp);
    await gantry.settle();
    context.expect(performance.now() - began).toBeGreaterThan(550);
  });

  test('an output is switched only after the moves before it', async (context) => {
    const { gantry, at, expectAt, truth, pump, speedUp } = await ready(context);
    const began = performance.now();
    await gantry.moveTo(at({ xMm: 11 }), 10 / speedUp);
    await gantry.perform(pump.on);
    context.expect(performance.now() - began).toBeGreaterThan(1000);
    await expectAt({ xMm: 11 });
    if (truth) await soon(() => context.expect(truth.pumps()).toBe(true));
    await gantry.perform(pump.off);
    if (truth) await soon(() => context.expect(truth.pumps()).toBe(false));
  });

  test('a halt overtakes a move that is waited for, and fails all that waits', async (context) => {
    const { gantry, at, crawl, halt, expectHalted, startPump } = await ready(context);
    await startPump();
    await crawl();
    const waiting = [gantry.settle(), gantry.moveTo(at({ xMm: 45 }), 20).then(gantry.settle)].map(failureOf);
    await sleep(500);
    const position = await halt();
    context.expect(await Promise.all(waiting)).toEqual([STOP, STOP]);
    await expectHalted(position);
  });

  test('a halt ends a move that was sent in the same instant', async (context) => {
    const { gantry, at, halt, expectHalted, speedUp } = await ready(context);
    const moving = failureOf(gantry.moveBy({ xMm: at({ xMm: 40 }).xMm - at().xMm }, 5 / speedUp));
    // Long enough for the line to be written, and too short for its answer.
    for (let turn = 0; turn < 50; turn++) await Promise.resolve();
    const position = await halt();
    await moving;
    await expectHalted(position);
  });

  test('a halt ends a move that waits for room in the queue', async (context) => {
    const { gantry, at, crawl, halt, expectHalted } = await ready(context);
    await crawl();
    const filling = failureOf(
      Promise.all([...Array(30).keys()].map((move) => gantry.moveTo(at({ xMm: 35 + (move % 2) }), 20))),
    );
    await sleep(500);
    const position = await halt();
    await filling;
    await expectHalted(position);
  });

  test('a halt ends a dwell', async (context) => {
    const { gantry, halt, expectHalted, startPump, speedUp } = await ready(context);
    await startPump();
    const dwelling = failureOf(gantry.dwell(600_000 * speedUp).then(gantry.settle));
    await sleep(300);
    const position = await halt();
    context.expect(await dwelling).toBe(STOP);
    await expectHalted(position);
  });

  test('a halt at rest turns the pump off', async (context) => {
    const { halt, expectHalted, startPump } = await ready(context);
    await startPump();
    await expectHalted(await halt(), { wasAtRest: true });
  });

  test('a halt during a halt fails what came between them, and both resolve', async (context) => {
    const { gantry, at, crawl, halt, expectHalted } = await ready(context);
    await crawl();
    const first = halt();
    const between = failureOf(gantry.moveTo(at({ xMm: 45 }), 20));
    const positions = await Promise.all([first, halt()]);
    context.expect([await between, positions[0]]).toEqual([STOP, positions[1]]);
    await expectHalted(positions[1]);
  });

  test.for(['in mid-move', 'right after a halt', 'at rest'])(
    'closed %s, it is left still, with the pump off',
    async (when, context) => {
      const { expect } = context;
      const { gantry, crawl, halt, connect, truth, startPump } = await ready(context);
      await startPump();
      if (when !== 'at rest') await crawl();
      const halting = when === 'right after a halt' && halt();
      await gantry.close();
      await halting;
      await expect(gantry.settle()).rejects.toMatchObject({ code: 'gantry-fault' });
      expect((await gantry.lost).code).toBe('gantry-fault');
      if (truth) await soon(() => expect(truth.pumps()).toBe(false));

      const closedAt = truth?.position();
      const began = performance.now();
      await (await connect()).settle();
      expect(truth?.position()).toEqual(closedAt);
      // The crawl would still have over a minute to run.
      if (!truth) expect(performance.now() - began).toBeLessThan(60_000);
    },
  );

  test('left idle, it stays connected', async (context) => {
    const { gantry, expectAt } = await ready(context, { timing: { heartbeatMs: 250 } });
    context.expect(await Promise.race([gantry.lost, sleep(1500)])).toBeUndefined();
    await expectAt({});
  });

  test('a typed line is answered, errors included, and leaves no mode behind', async (context) => {
    const { gantry, at, expectAt, name } = await ready(context);
    if (name === 'gpio') return context.expect(gantry.converse('G91')).rejects.toThrow('takes no G-code');
    context
      .expect((await gantry.converse(name === 'marlin' ? 'Q999' : 'G999')).join())
      .toMatch(/Unknown|Unsupported|error:20/);
    context.expect((await gantry.converse(name === 'ebb' ? 'SM,10,80,0' : 'G91')).join()).toMatch(/^ok/i);
    await context.expect(gantry.converse('G90\nG28')).rejects.toMatchObject({ code: 'bad-input' });
    await gantry.moveTo(at({ xMm: 3 }), 20);
    await gantry.settle();
    await expectAt({ xMm: 3 });
  });

  // Last, since a real Marlin must be switched off and on afterwards.
  test('a halt ends homing', async (context) => {
    const { expect } = context;
    const { gantry, at, name, hasSwitches, truth, startPump } = await ready(context);
    if (!hasSwitches) return expect(gantry.home('xy')).rejects.toThrow('no switches');
    await gantry.moveTo(at({ xMm: 50, yMm: 50 }), 20);
    await startPump();
    const before = truth?.position();
    const homing = failureOf(gantry.home('xy'));
    await (truth ? untilMoved(truth, before) : sleep(800));
    const halting = gantry.halt(STOP);
    if (name === 'marlin') await expect(halting).rejects.toThrow(/switch it off and on|is restarting/);
    else expect(await halting).toBeUndefined();
    await gantry.stopConfirmed();
    expect(await homing).toBe(STOP);
    if (name !== 'marlin') await expect(gantry.moveTo(at(), 20)).rejects.toMatchObject({ code: 'not-homed' });
    if (!truth) return;
    const halted = truth.position();
    await sleep(500);
    expect([truth.position(), truth.pumps()]).toEqual([halted, false]);
  });
}

async function untilMoved(truth, from) {
  while (AXES.every((axis) => truth.position()[axis] === from[axis])) await sleep(1);
}
