// A printer that the lab has never seen is taught by its phone.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { distance } from '../../../../contracts/messages/geometry.ts';
import * as subjects from '../../../../contracts/subjects/index.ts';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { pixelShowing } from '../../../../lib/simulation/camera/mounting.ts';
import { HEAD_MARKER_MM } from '../../../../lib/simulation/camera/scenery.ts';
import { SimulatorSettings } from '../../../../lib/simulation/settings.ts';
import { startBridge, startPrivateLab, withProfile } from '../../../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, eventually } from '../../../../tests/support/broker.ts';
import { tablehand } from '../../../../tests/support/cli.ts';
import { layPhone } from '../../simulate/phone/body.ts';

const SIM = { rig: 'sim' };
const GLASS_MM = 8;
const camera = SimulatorSettings.parse({ simBed: 'moving', simCameraResolution: '960x720' });

let lab, bus, bridge;
beforeAll(async () => {
  const flags = ['--sim-machine=ender-3', '--sim-speed=20', '--sim-missed-taps=0', '--sim-camera-resolution=960x720'];
  lab = await startPrivateLab(['--no-bridge', ...flags]);
  bus = await connectBus(lab.operatorUrl);
  const changes = {
    name: 'sim',
    gantry: { driver: 'marlin', address: `tcp://127.0.0.1:${lab.gcodePort}`, travelMmPerS: 80, liftMmPerS: 5 },
    camera: { driver: 'snapshot', url: `${lab.cameraUrl}/snapshot.jpg`, lagMs: 60 },
  };
  bridge = await withProfile('ender-3', changes, (path) => startBridge(lab.operatorUrl, [`--profile=${path}`]));
  await call('homeRig', { bedIsEmpty: true });
});
afterAll(() => bus.close().then(bridge.close).then(lab.close));

const call = (name, request = {}) => bus.call(subjects[name], SIM, { ...SIM, ...request });
const world = () => call('inspectWorld');
const geometry = async () => (await call('describeRig')).geometry;
const overPhone = () => call('jogRig', { to: { xMm: 110, yMm: 110, zMm: 20 } });
const measure = async (gapMm) => (await call('measureByPhone', { gapMm })).isMeasured;

async function pointAt(place) {
  const { part } = await call('pointHead', { pixel: pixelShowing(camera, place, (await world()).head) });
  const { xMm, yMm } = (await world()).head;
  return { part, tip: [xMm, yMm] };
}

test('before any calibration, a click brings the marker on the head there', async () => {
  await call('jogRig', { to: { xMm: 60, yMm: 215 } });
  const { part, tip } = await pointAt([140, 150]);
  expect(part).toBe('marker');
  // The marker is 43 mm higher than what was clicked, and is seen from the side.
  expect(distance([tip[0] + HEAD_MARKER_MM[0], tip[1] + HEAD_MARKER_MM[1]], [140, 150])).toBeLessThan(25);
});

test('with no phone listening the stylus stays up', async () => {
  await overPhone();
  await expect(measure(10)).rejects.toMatchObject({ code: 'no-phone' });
  expect((await world()).head.zMm).toBe(20);
  await call('openPhonePage', { forRig: 'sim' });
  await eventually(async () => expect(await call('checkPhone')).toEqual({ isListening: true }));
});

test('a stylus that the phone cannot feel goes no further than its spring gives, for a person who sees a gap', async () => {
  await call('injectFaults', { missedTapRate: 1 });
  for (let gapMm; (gapMm = (await world()).head.zMm - GLASS_MM) > 0;)
    expect(await measure(gapMm >= 10 ? 10 : 0)).toBe(false);
  expect((await world()).collisions).toEqual([]);
  expect((await geometry()).tool.touchZMm).toBeUndefined();
  await call('injectFaults', { missedTapRate: 0.05 });
});

test('a tip near the edge of the page is lifted, with advice, and nothing is stored', async () => {
  await call('jogRig', { to: { zMm: 20 } });
  const [x, yMm] = layPhone(seededRandom(1)).centre;
  await call('jogRig', { to: { xMm: x + 30, yMm } });
  await expect(measure(10).then(() => measure(0))).rejects.toMatchObject({
    code: 'wrong-touch',
    message: expect.stringContaining('edge'),
  });
  expect((await world()).head.zMm).toBe(20);
  expect((await geometry()).tool.touchZMm).toBeUndefined();
});

test('the phone finds the height and the position, and the head then goes where a person points', async () => {
  await overPhone();
  expect([await measure(10), await measure(0)]).toEqual([false, true]);
  expect(Math.abs((await geometry()).tool.touchZMm - (GLASS_MM - 1))).toBeLessThan(0.15);
  for (const place of [
    [110, 110],
    [60, 170],
    [160, 50],
  ]) {
    await call('jogRig', { to: { xMm: 5, yMm: 215 } });
    const { part, tip } = await pointAt(place);
    expect(part).toBe('tip');
    expect(distance(tip, place)).toBeLessThan(1);
  }
  expect((await world()).collisions).toEqual([]);
});

test('the first job traces its path in the air, and the next does not', async () => {
  const motions = [];
  bus.subscribe(subjects.motionEnded, SIM, (motion) => motions.push(motion));
  async function rehearsedIn(seed) {
    const flags = ['--preset=5x5', `--seed=${seed}`, '--json', `--nats-url=${lab.natsUrl}`];
    const { json } = await tablehand(['play', 'lightup', ...flags]);
    expect(json).toMatchObject({ outcome: 'solved', simulator: { appAgrees: true, collisions: 0 } });
    const made = motions.splice(0);
    const firstTap = made.findIndex(({ steps }) => steps.some(({ type }) => type === 'tap'));
    return made.slice(0, firstTap).filter(({ purpose }) => purpose === 'rehearse in the air');
  }
  const rehearsal = await rehearsedIn(1);
  expect(rehearsal.length).toBeGreaterThan(3);
  expect(Math.min(...rehearsal.map(({ pose }) => pose.zMm))).toBeGreaterThan(GLASS_MM + 5);
  expect(await rehearsedIn(2)).toEqual([]);
});

test('a play area can be cleared, and each step undone', async () => {
  const teach = (lesson) => call('teachRig', { lesson });
  const area = { xMm: [50, 170], yMm: [20, 200] };
  await teach({ what: 'play-area', area });
  await teach({ what: 'play-area', area: null });
  expect((await geometry()).playArea).toBeUndefined();
  await expect(teach({ what: 'bed-marker', colour: 'blue' })).rejects.toThrow('lower it onto the blue marker');
  await teach({ what: 'undo' });
  expect((await geometry()).playArea).toEqual(area);
  await teach({ what: 'undo' });
  const { json } = await tablehand(['teach', '--undo', '--json', `--nats-url=${lab.natsUrl}`]);
  expect(json).toEqual({ undone: 'the measurement by phone' });
  const { calibration, tool } = await geometry();
  expect([calibration, tool.touchZMm]).toEqual([undefined, undefined]);
  await expect(teach({ what: 'undo' })).rejects.toThrow('no step to undo');
});
