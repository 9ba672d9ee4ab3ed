// Whole jobs on a Z axis as slow as a printer's.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { inspectWorld } from '../../../../contracts/subjects/index.ts';
import { startBridge, startPrivateLab, withProfile } from '../../../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus } from '../../../../tests/support/broker.ts';
import { tablehand } from '../../../../tests/support/cli.ts';

let lab, bus;
beforeAll(async () => {
  lab = await startPrivateLab([
    '--no-bridge',
    '--sim-speed=5',
    '--sim-missed-taps=0',
    '--sim-camera-resolution=640x480',
  ]);
  bus = await connectBus(lab.operatorUrl);
});
afterAll(() => bus.close().then(lab.close));

const world = () => bus.call(inspectWorld, { rig: 'sim' }, {});

async function playWith(liftMmPerS, touchZMm) {
  const gantry = { driver: 'marlin', address: `tcp://127.0.0.1:${lab.gcodePort}`, travelMmPerS: 120, liftMmPerS };
  const tool = { type: 'stylus', touchZMm, hoverZMm: touchZMm + 3, pressMs: 80 };
  const bridge = await withProfile('simulator-still-bed', { gantry, tool }, (path) =>
    startBridge(lab.operatorUrl, [`--profile=${path}`, `--camera-url=${lab.cameraUrl}/snapshot.jpg`]),
  );
  onTestFinished(bridge.close);
  return (await tablehand(['play', 'lightup', '--preset=5x5', '--seed=1', '--json', `--nats-url=${lab.natsUrl}`])).json;
}

test('a rig that cannot tap in time is refused before it moves', async () => {
  const before = await world();
  expect((await playWith(1, 7)).error).toMatchObject({
    code: 'slow-tap',
    message: expect.stringContaining('liftMmPerS to 5'),
  });
  expect((await world()).head).toEqual(before.head);
});

test('a stylus that was taught barely touching is pressed deeper until it registers', async () => {
  expect(await playWith(5, 7.9)).toMatchObject({ outcome: 'solved', simulator: { appAgrees: true } });
  expect((await world()).longPresses).toBe(0);
});

test('a stylus that was taught too deep is pressed more lightly, once the phone has taken a tap for a long press', async () => {
  expect(await playWith(5, 6.4)).toMatchObject({ outcome: 'solved', simulator: { appAgrees: true, collisions: 0 } });
  // The second is meant: it turns the first one's note into a bulb.
  expect((await world()).longPresses).toBe(2);
});
