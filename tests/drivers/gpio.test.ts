// The Raspberry Pi frame: its timing on a clock that the test turns, and its process on a fake binding.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
// As built, since the stepper's process is started from a JavaScript file.
import { connectGantry } from '../../dist/services/hardware-bridge/connect.js';
import { Frame } from '../../services/hardware-bridge/gpio/frame.ts';
import { driveFrame, fakeFrame, FRAME, FRAME_PUMP } from '../support/fake-frame.ts';
import { quietLog, soon, STOP } from '../support/machines.ts';

const gaps = (times) => times.slice(1).map((time, index) => time - times[index]);

describe('on a clock that the test turns', () => {
  function clocked() {
    const clock = { now: 0, presses: 0 };
    const fake = fakeFrame(() => clock.now);
    const frame = new Frame(
      FRAME,
      fake.pins,
      () => clock.now,
      () => clock.presses++,
    );
    function run(ms, onTick = () => {}) {
      const end = clock.now + ms;
      while (clock.now < end) {
        clock.now = Math.min(end, frame.tick());
        onTick();
      }
    }
    return { ...fake, frame, clock, run };
  }

  test('all axes move together, along a straight line, forwards and back', () => {
    const { frame, run, position } = clocked();
    const target = { xMm: 30, yMm: -12, zMm: 4 };
    for (const to of [target, { xMm: 0, yMm: 0, zMm: 0 }]) {
      frame.moveTo(to, 20);
      run(5000, () => {
        const { xMm, yMm, zMm } = position();
        expect(Math.hypot(yMm + (12 * xMm) / 30, zMm - (4 * xMm) / 30)).toBeLessThan(0.05);
      });
      expect(position()).toEqual(to);
    }
  });

  test('a move keeps to its speed', () => {
    const { frame, run, rotors } = clocked();
    frame.moveTo({ xMm: 8, yMm: 6 }, 5);
    run(5000);
    expect(rotors[0].stepTimes.at(-1)).toBeCloseTo(2010, 0);
  });

  test('a motor starts and ends slowly, and never exceeds maxStepsPerS, from one move into the next', () => {
    const { frame, run, rotors } = clocked();
    for (const xMm of [30, 0]) frame.moveTo({ xMm }, 1000);
    run(5000);
    const rates = gaps(rotors[0].stepTimes).map((ms) => 1000 / ms);
    expect(Math.max(...rates)).toBeCloseTo(900);
    expect(Math.max(rates[0], rates[598], rates[599], rates[600], rates.at(-1))).toBeLessThan(600);
  });

  test('steps that a stall has delayed are not made up for', () => {
    const { frame, run, rotors, clock, position } = clocked();
    frame.moveTo({ xMm: 20 }, 10);
    run(500);
    clock.now += 300;
    run(5000);
    expect(Math.min(...gaps(rotors[0].stepTimes))).toBeCloseTo(5);
    expect(position().xMm).toBe(20);
  });

  test('offsets smaller than a step add up', () => {
    const { frame, run, position } = clocked();
    for (let move = 0; move < 100; move++) frame.moveBy({ xMm: 0.01 }, 10);
    run(5000);
    expect(position().xMm).toBe(1);
  });

  test('only the motors that move are powered, and none when idle or halted', () => {
    const { frame, run, rotors, position } = clocked();
    const held = () => rotors.map(({ isHeld }) => isHeld);
    frame.moveTo({ yMm: 10.05 }, 10);
    run(500);
    expect(held()).toEqual([false, true, false]);
    run(1000);
    expect(held()).toEqual([false, false, false]);
    frame.moveTo({ xMm: 10, yMm: 0 }, 10);
    run(500);
    frame.halt();
    expect([held(), frame.position()]).toEqual([[false, false, false], position()]);
  });

  test.each([
    ['a pump', 0.6, 12, 8],
    ['a servo', 0.075, 1.5, 18.5],
  ])('%s gets its pulses, also while the motors step', (_name, duty, highMs, lowMs) => {
    const { frame, run, edges } = clocked();
    frame.switch({ pin: 26, duty, hertz: 50 });
    frame.moveTo({ xMm: 30 }, 40);
    run(1000);
    const widths = gaps(edges[26].map(([time]) => time));
    expect(widths).toHaveLength(99);
    widths.forEach((ms, index) => expect(ms).toBeCloseTo(index % 2 ? lowMs : highMs));
  });

  test.each([0, 1])('a duty of %d is a steady level', (duty) => {
    const { frame, run, edges } = clocked();
    frame.switch(FRAME_PUMP.on);
    run(duty ? 15 : 5);
    frame.switch({ pin: 26, duty, hertz: 50 });
    run(1000);
    expect(edges[26].map(([, isHigh]) => isHigh)).toEqual(duty ? [true, false, true] : [true, false]);
  });

  test('a bouncing press counts once, and a spike not at all', () => {
    const { run, button, clock } = clocked();
    const play = (spans) => spans.forEach((ms) => ((button.isDown = !button.isDown), run(ms)));
    play([15, 200]);
    expect(clock.presses).toBe(0);
    play([8, 8, 12, 11, 900, 12, 12, 200]);
    expect(clock.presses).toBe(1);
    play([100, 100]);
    expect(clock.presses).toBe(2);
  });
});

test('without a Z motor nothing lifts, and G-code is refused', async (context) => {
  const settings = { ...FRAME, motors: { x: FRAME.motors.x, y: FRAME.motors.y } };
  const gantry = await driveFrame(context, fakeFrame(undefined, settings).pins, {}, settings);
  expect(await gantry.lift(5, 5)).toBe(false);
  await expect(gantry.moveTo({ zMm: 5 }, 5)).rejects.toThrow('no Z motor');
  await expect(gantry.perform('M106')).rejects.toMatchObject({ code: 'invalid-config' });
});

describe.runIf(process.platform === 'linux')('in its own process', () => {
  const kernel = join(tmpdir(), `tablehand-gpio-${process.pid}.so`);
  beforeAll(() => {
    execFileSync('gcc', ['-shared', '-fPIC', '-o', kernel, resolve('tests/support/fake-gpio-chip.c')]);
    return () => rmSync(kernel);
  });

  function fakeChips(labels = ['raspberrypi-exp-gpio', 'pinctrl-bcm2711']) {
    const folder = mkdtempSync(join(tmpdir(), 'tablehand-gpio-'));
    const log = join(folder, 'lines');
    labels.forEach((label, index) => writeFileSync(join(folder, `gpiochip${index}`), label));
    vi.stubEnv('LD_PRELOAD', kernel);
    vi.stubEnv('TABLEHAND_DEVICES_DIR', folder);
    vi.stubEnv('FAKE_GPIO_LOG', log);
    onTestFinished(() => {
      vi.unstubAllEnvs();
      rmSync(folder, { recursive: true });
    });
    const entries = () => readFileSync(log, 'utf8').split('\n').slice(0, -1).map(JSON.parse);
    const changes = (pins) => entries().filter(({ pin }) => pins.includes(pin)).length;
    const highPins = () =>
      [...new Map(entries().map(({ pin, level }) => [pin, level]))].filter(([, level]) => level).map(([pin]) => pin);
    return { changes, highPins, pid: () => entries()[0].pid, press: () => writeFileSync(`${log}.pressed`, '') };
  }

  async function connect(settings, options) {
    const gantry = await connectGantry(
      { ...FRAME, ...settings },
      { log: quietLog, safeState: FRAME_PUMP.off, ...options },
    );
    onTestFinished(gantry.close);
    return gantry;
  }

  test('it finds the chip by its label, steps while the bridge is blocked, and hears the button', async () => {
    const { changes, highPins, press } = fakeChips();
    const onButton = vi.fn();
    const gantry = await connect({}, { onButton, timing: { silenceMs: 60_000 } });
    await gantry.perform(FRAME_PUMP.on);
    await gantry.moveTo({ xMm: 5000 }, 40);
    const [before, deadline] = [changes(FRAME.motors.x.pins), Date.now() + 60_000];
    while (changes(FRAME.motors.x.pins) < before + 100) expect(Date.now()).toBeLessThan(deadline);

    press();
    await soon(() => expect(onButton).toHaveBeenCalledOnce());
    expect((await gantry.halt(STOP)).xMm).toBeGreaterThan(4);
    expect([highPins(), changes([26]) > 2]).toEqual([[], true]);
  });

  test('a bridge that is killed outright leaves the coils and the pump off', async () => {
    const { highPins } = fakeChips();
    const script = `
      const { connectGantry } = await import('./dist/services/hardware-bridge/connect.js');
      const gantry = await connectGantry(${JSON.stringify(FRAME)}, {});
      await gantry.perform({ pin: 26, duty: 1, hertz: 50 });
      await gantry.moveTo({ xMm: 5000 }, 10);
      console.log('moving');`;
    const bridge = spawn(process.execPath, ['--input-type=module', '-e', script], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void bridge.kill('SIGKILL'));
    await once(bridge.stdout, 'data');
    await soon(() => expect(highPins().length).toBeGreaterThan(1));
    bridge.kill('SIGKILL');
    await soon(() => expect(highPins()).toEqual([]));
  });

  test('the end of the process is a loss', async () => {
    const { pid } = fakeChips();
    const gantry = await connect();
    const dwelling = expect(gantry.dwell(600_000)).rejects.toThrow('drives the motors ended');
    process.kill(pid(), 'SIGKILL');
    await dwelling;
    expect((await gantry.lost).code).toBe('gantry-fault');
  });

  test.each([
    ['a computer with no chip', [], {}, 'this computer has none at all'],
    ['a chip that cannot be opened', [''], {}, 'add this user to the group gpio'],
    ['a chip that is not there', undefined, { chip: 'other' }, 'labelled other; set gantry.chip to one of raspberrypi'],
    ['a pin that is named twice', undefined, { buttonPin: 23 }, 'cannot be claimed (EBUSY)'],
  ])('%s is named, with the cure', async (_name, labels, settings, text) => {
    fakeChips(labels);
    await expect(connect(settings)).rejects.toMatchObject({
      code: 'gantry-fault',
      message: expect.stringContaining(text),
    });
  });
});
