// From the simulated lab to a rig of one's own, under services that keep running. The tests build on each other.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { distance } from '../../contracts/messages/geometry.ts';
import {
  dealTable,
  describeRig,
  injectFaults,
  inspectWorld,
  jogRig,
  placeTool,
} from '../../contracts/subjects/index.ts';
import { judgeTable } from '../../games/puzzles/subjects.ts';
import { serialPortTo, startBridge, startPrivateLab, withProfile } from '../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, eventually, plainSubscriber } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';
import { pidOf } from '../support/processes.ts';

const sim = { rig: 'sim' };
const SOLVED = { outcome: 'solved', simulator: { appAgrees: true, collisions: 0 } };
const KEYS = { left: '\x1b[D', right: '\x1b[C', back: '\x1b[A', front: '\x1b[B' };
const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
let lab, bus, subscriber, bridge, devices, port;

const onLab = (command, input) =>
  tablehand([...command.split(' '), '--json'], { TABLEHAND_NATS_URL: lab.natsUrl }, input);
const errorOf = async (command) => (await onLab(command)).json.error;
const world = () => bus.call(inspectWorld, sim, {});
const purposes = () => subscriber.on(/\.move$/).map(({ data }) => data.purpose);
const verdicts = ({ lines }) => Object.fromEntries(lines.map(({ check, verdict }) => [check, verdict]));

async function swapBridge(changes, flags = devices) {
  await bridge?.close();
  bridge = await withProfile('simulator-still-bed', changes, (path) =>
    startBridge(lab.operatorUrl, [`--profile=${path}`, ...flags]),
  );
}

beforeAll(async () => {
  lab = await startPrivateLab([
    '--no-bridge',
    '--sim-speed=100',
    '--sim-missed-taps=0',
    '--sim-camera-resolution=640x480',
  ]);
  [bus, subscriber] = [await connectBus(lab.natsUrl), await plainSubscriber(lab.natsUrl)];
  devices = [`--gantry-address=tcp://127.0.0.1:${lab.gcodePort}`, `--camera-url=${lab.cameraUrl}/snapshot.jpg`];
  await swapBridge({});
});
afterEach(() => {
  expect(subscriber.on(/\.collision$|\.log\..*\.error$/)).toEqual([]);
  subscriber.messages.length = 0;
});
afterAll(async () => {
  await Promise.all([bridge.close(), port?.close(), bus.close(), subscriber.close()]);
  await lab.close();
  rmSync(folder, { recursive: true });
  expect(lab.output.filter((line) => line.endsWith('Started.'))).toHaveLength(5);
});

test('a second bridge, and a G-code console, are refused by the name of the first', async () => {
  const { instance } = (await onLab('status')).json.services.find(({ service }) => service === 'hardware-bridge');
  const flags = [`--nats-url=${lab.operatorUrl}`, '--profile=simulator-still-bed', ...devices];
  for (const { status, stdout, stderr } of await Promise.all(
    ['bridge', 'gcode'].map((name) => tablehand([name, ...flags])),
  )) {
    expect(stdout + stderr).toContain(`Rig sim already has a bridge: ${instance} on `);
    expect(status).toBe(1);
  }
});

test('a bridge with a serial device and an MJPEG camera takes its place, and solves a puzzle', async () => {
  await bridge.close();
  port = await serialPortTo(lab.gcodePort);
  const gantry = { driver: 'auto', address: port.path, travelMmPerS: 100, liftMmPerS: 10 };
  await swapBridge({ gantry, camera: { driver: 'mjpeg', url: `${lab.cameraUrl}/stream.mjpg`, lagMs: 800 } }, []);
  expect((await onLab('play unruly --seed 2 --preset 6x6dn')).json).toMatchObject(SOLVED);
});

test('a cable that is pulled during a job pauses it, and the position counts as lost', async () => {
  const playing = onLab('play unruly --seed 2 --preset 10x10dn');
  await eventually(() => expect(subscriber.on(/\.acted$/)).not.toEqual([]));
  await port.close();
  expect((await playing).json).toMatchObject({ outcome: 'paused', error: { code: 'gantry-fault' } });
  port = await serialPortTo(lab.gcodePort);
  await eventually(async () =>
    expect((await bus.call(describeRig, sim, {})).status).toEqual({ ...sim, state: 'idle', position: {} }),
  );
  await bridge.close();
  await port.close();
});

test('a job that was written as G-code solves the puzzle when it is typed into the console', async () => {
  const [photo, gcode] = [join(folder, 'table.jpg'), join(folder, 'job.gcode')];
  const flags = [`--nats-url=${lab.operatorUrl}`, '--profile=simulator-still-bed', devices[0]];
  const type = (lines) => tablehand(['gcode', ...flags], {}, lines);
  const homing = 'G91\nG1 Z10\nG90\nG28 X Y\nG28 Z\n';
  expect((await type(`M115\n${homing}G1 Z20\nG1 Y215\n`)).stdout).toContain('FIRMWARE_NAME:Marlin');
  await bus.call(dealTable, sim, { game: 'unruly', seed: 3, preset: '6x6dn' });
  writeFileSync(photo, Buffer.from(await (await fetch(`${lab.cameraUrl}/snapshot.jpg`)).arrayBuffer()));
  expect((await onLab(`solve ${photo} --gcode ${gcode} --profile simulator-still-bed`)).status).toBe(0);

  expect((await type(homing + readFileSync(gcode, 'utf8'))).status).toBe(0);
  expect(await bus.call(judgeTable, sim, {})).toEqual({ solved: true });
});

describe('a new machine', () => {
  const untaught = {
    calibration: undefined,
    tool: { type: 'stylus', hoverZMm: 15, pressMs: 50 },
    homing: { liftMm: 15, zAt: { xMm: 5, yMm: 5 }, confirmZ: true },
  };

  test('does not play, and the doctor says what it lacks', async () => {
    await swapBridge(untaught);
    expect(await errorOf('play unruly --seed 1 --preset 6x6dn')).toMatchObject({ code: 'not-calibrated' });
    expect(await errorOf('jog --x 1')).toMatchObject({ code: 'not-homed' });
    const examined = await onLab('doctor');
    expect(verdicts(examined)).toMatchObject({ broker: 'ok', focus: 'ok', exposure: 'ok', calibration: 'failed' });
    expect(examined.lines.find(({ check }) => check === 'touch height').fix).toContain('tablehand teach');
    expect(examined.status).toBe(1);
  });

  test('homes Z only once the bed is said to be empty', async () => {
    expect(await errorOf('home')).toMatchObject({ code: 'confirm-homing' });
    expect((await world()).head.zMm).toBeGreaterThanOrEqual(15);
    expect((await onLab('home --bed-is-empty')).json.position).toEqual({ xMm: 5, yMm: 5, zMm: 15 });
  });

  test('is taught its play area and touch height by keyboard, and then has a floor', async () => {
    const corners = `3${KEYS.right.repeat(2)}${KEYS.back.repeat(2)}\n${KEYS.right.repeat(18)}${KEYS.back.repeat(18)}\n`;
    const height = `${KEYS.left.repeat(10)}${KEYS.front.repeat(10)}d2ddddddd1ddddd\n`;
    const { lines, stderr } = await onLab('teach area height', corners + height);
    expect(lines).toEqual([{ playArea: { xMm: [25, 205], yMm: [25, 205] } }, { object: 'screen', touchZMm: 7.5 }]);
    expect(stderr).toContain('jog down by at most 1 mm');
    expect(await errorOf('jog --to --z 7.4')).toMatchObject({ code: 'out-of-reach' });
  });

  test('is calibrated, and needs no corrections while it is accurate', async () => {
    const model = (await onLab('calibrate')).json;
    expect(model).toMatchObject({ slip: 0, headMarkerMm: [9, -26, 31].map((mm) => expect.closeTo(mm, -0.3)) });
    expect(model.residualMm).toBeLessThan(0.2);
    expect(await bus.call(placeTool, sim, { ...sim, at: [150, 60] })).toEqual({ rounds: 0, looks: 0 });
    expect(verdicts(await onLab('doctor'))).toMatchObject({ markers: 'ok', 'touch height': 'ok', calibration: 'ok' });
  });

  test('notices that it has begun to lose steps, and plays on by camera, through glare', async () => {
    await bus.call(injectFaults, sim, { lostStepRate: 0.02, markerGlare: true });
    onTestFinished(() => bus.call(injectFaults, sim, { lostStepRate: 0, markerGlare: false }));
    const { json } = await onLab('play unruly --seed 4 --preset 6x6dn');
    expect(json, `${json.error?.message} After: ${purposes().slice(-12).join('; ')}`).toMatchObject(SOLVED);
    expect(purposes().join()).toMatch(/correct: tap/);
    expect(purposes()).toContain('bring the marker into view');
  });

  test('does not move after its camera was bumped', async () => {
    await bus.call(injectFaults, sim, { cameraBumpDeg: 0.5 });
    onTestFinished(() => bus.call(injectFaults, sim, { cameraBumpDeg: 0 }));
    expect((await onLab('play unruly')).json).toMatchObject({ outcome: 'paused', error: { code: 'camera-moved' } });
    expect(purposes()).toEqual([]);
    expect(verdicts(await onLab('doctor')).calibration).toBe('failed');
  });

  test('keeps its calibration for the next bridge, which can home by camera', async () => {
    await onLab('jog --to --x 185 --y 100 --z 11');
    const before = await world();
    await swapBridge({ ...untaught, homing: { xy: 'camera', z: 'hand', liftMm: 15 } });
    expect((await errorOf('home')).message).toContain('home --here z');
    await onLab('jog', 'd'.repeat(11));
    const { position } = (await onLab('home --here z')).json;
    const { head } = await world();
    expect(distance([head.xMm, head.yMm], [before.head.xMm, before.head.yMm])).toBeLessThan(7);
    expect(distance([position.xMm, position.yMm], [head.xMm, head.yMm])).toBeLessThan(1);
    expect(position.zMm).toBeCloseTo(head.zMm);
  });

  test('notices a head that is far from where it is believed to be, until it is homed again', async () => {
    await onLab('jog --to --x 80 --y 100');
    while ((await world()).head.xMm - (await bus.call(describeRig, sim, {})).status.pose.xMm > -26) {
      await bus.call(injectFaults, sim, { lostStepRate: 0.2 });
      await bus.call(jogRig, sim, { ...sim, by: { xMm: 60 } });
      await bus.call(injectFaults, sim, { lostStepRate: 0 });
      await bus.call(jogRig, sim, { ...sim, by: { xMm: -50 } });
    }
    await expect(bus.call(placeTool, sim, { ...sim, at: [100, 100] })).rejects.toMatchObject({ code: 'not-homed' });
    const { position } = (await onLab('home')).json;
    expect(Math.abs(position.xMm - (await world()).head.xMm)).toBeLessThan(1);
  });
});

test('a rig says which games its tool plays, and refuses the others', async () => {
  await swapBridge({ tool: { type: 'suction', touchZMm: 8, hoverZMm: 15, on: 'M106 S255', off: 'M107' } });
  expect((await onLab('status')).json.rigs).toMatchObject([{ games: ['gomoku', 'sticks'] }]);
  expect(await errorOf('play unruly --no-deal')).toMatchObject({
    code: 'wrong-tool',
    message: expect.stringContaining('stylus'),
  });
});

test('a pump that runs at rest stops when the planner goes silent', async () => {
  await onLab('jog --tool on');
  await eventually(async () => expect((await world()).pumpIsOn).toBe(true));
  const planner = await pidOf(lab.process, 'planner');
  process.kill(planner, 'SIGSTOP');
  await eventually(async () => expect((await world()).pumpIsOn).toBe(false)).finally(() =>
    process.kill(planner, 'SIGCONT'),
  );
});

test('a stop turns the pump off', async () => {
  await onLab('jog --tool on');
  await eventually(async () => expect((await world()).pumpIsOn).toBe(true));
  await onLab('stop');
  await eventually(async () => expect((await world()).pumpIsOn).toBe(false));
  expect(await errorOf('jog --tool on')).toMatchObject({ code: 'stopped' });
});
