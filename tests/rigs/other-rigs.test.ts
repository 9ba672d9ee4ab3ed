// Whole jobs on the other firmwares, and with no machine at all.
import { expect, onTestFinished, test } from 'vitest';
import { fitHomography, rectangle } from '../../contracts/messages/geometry.ts';
import { touchByHand } from '../../contracts/subjects/index.ts';
import { startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, eventually, plainSubscriber } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';

const SOLVED = { outcome: 'solved', simulator: { appAgrees: true, collisions: 0 } };

async function labWith(firmware, speed) {
  const flags = ['--sim-missed-taps=0', '--sim-camera-resolution=640x480'];
  const lab = await startPrivateLab([`--sim-firmware=${firmware}`, `--sim-speed=${speed}`, ...flags]);
  const subscriber = await plainSubscriber(lab.natsUrl);
  onTestFinished(() => subscriber.close().then(lab.close));
  const onLab = async (command) =>
    (await tablehand([...command.split(' '), '--json', `--nats-url=${lab.natsUrl}`])).json;
  return { lab, subscriber, onLab };
}

test.each(['grbl', 'klipper', 'ebb'])('on %s a job is stopped, reset and finished', async (firmware) => {
  const { subscriber, onLab } = await labWith(firmware, 10);
  const playing = onLab('play unruly --seed 1 --preset 6x6dn');
  await eventually(() => expect(subscriber.on(/\.acted$/).length).toBeGreaterThan(1));
  await subscriber.nats.request('tablehand.rpc.rig.sim.stop');
  expect((await playing).outcome).toBe('stopped');
  expect((await onLab('reset')).state).toBe('idle');
  expect(await onLab('resume')).toMatchObject(SOLVED);
});

test('on a manual rig a person is told what to tap, and a wrong tap is put right', async () => {
  const { lab, subscriber, onLab } = await labWith('none', 1);
  const bus = await connectBus(lab.natsUrl);
  onTestFinished(() => bus.close());
  const tap = (pixel) => bus.call(touchByHand, { rig: 'sim' }, { pixel });
  const asked = () => subscriber.on(/\.asked$/).map(({ data }) => data);

  const playing = onLab('play unruly --seed 1 --preset 6x6dn');
  await eventually(() => expect(asked()).toHaveLength(1));
  expect((await onLab('status')).rigs).toMatchObject([
    { manual: true, job: { state: 'waiting', request: { at: asked()[0].at } } },
  ]);
  expect((await onLab('jog --x 1')).error.code).toBe('rig-busy');

  // The first cell is tapped all the way round to empty, past its right colour.
  for (let taps = 1; taps <= 3; taps++) {
    await tap(asked()[0].at);
    await eventually(() => expect(asked()).toHaveLength(1 + taps));
  }
  const left = subscriber.on(/\.decided$/).map(({ data }) => data.decision.gestures);
  expect(left[3]).toEqual(left[0]);
  expect(left[1].length).toBe(left[0].length - 1);

  const toPixel = fitHomography(rectangle(6, 6), subscriber.on(/\.seen$/)[0].data.scene.corners);
  for (const { x, y } of left[0]) await tap(toPixel([x, y]));
  expect(await playing).toMatchObject(SOLVED);
  expect(asked()[0].instruction).toMatch(/^Tap row \d, column \d (once|twice)\.$/);
  expect((await onLab('jog --x 1')).error.message).toContain('no gantry');
});
