// What a person is told, by each way of asking, about a machine that ignores a stop and a printer that is hot.
import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { listen } from '../../lib/service/listen.ts';
import { Mechanics } from '../../lib/simulation/mechanics.ts';
import { startBridge, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { eventually } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';
import { DeafMarlin } from '../support/stock-firmwares.ts';

/** So slow that the lift before homing outlasts the test. */
const mechanics = new Mechanics(0.001, () => {});
const heard = [];
let lab, bridge, server, host, profile;
const marlin = new DeafMarlin(mechanics, (line) => host?.writable && host.write(`${line}\n`));
const onLab = (command) => tablehand([...command.split(' '), '--json'], { TABLEHAND_NATS_URL: lab.natsUrl });

beforeAll(async () => {
  const cable = createServer((socket) => {
    host = socket.on('error', () => {});
    socket.setEncoding('latin1').on('data', (text) => (heard.push(text), marlin.receive(text)));
  });
  server = await listen(cable, '127.0.0.1', 0);
  lab = await startPrivateLab(['--no-bridge', '--sim-camera-resolution=640x480']);
  profile = [
    '--profile=simulator-still-bed',
    `--gantry-address=tcp://127.0.0.1:${server.port}`,
    `--camera-url=${lab.cameraUrl}/snapshot.jpg`,
  ];
});
afterAll(async () => {
  marlin.planner.quickStop();
  await bridge?.close();
  await Promise.all([lab.close(), server.close()]);
});

test('doctor and the G-code console leave a hot printer alone, and say so', async () => {
  marlin.otherWork.bed = [60, 60];
  for (const command of ['doctor', 'gcode']) {
    const { status, stdout, stderr } = await tablehand(
      [command, `--nats-url=${lab.operatorUrl}`, ...profile],
      {},
      'G28\n',
    );
    expect([status, stdout + stderr]).toEqual([
      1,
      expect.stringContaining('left alone, because its bed is being heated'),
    ]);
  }
  expect(new Set(heard)).toEqual(new Set(['M115\n', 'M27\n', 'M105\n']));
  delete marlin.otherWork.bed;
});

test('the CLI, HTTP, the status and the job all say that it has not stopped, and the latch holds', async () => {
  bridge = await startBridge(lab.operatorUrl, profile);
  const playing = onLab('play unruly --seed 1 --preset 6x6dn');
  await eventually(() => expect(heard.join()).toContain('G1 Z'));
  const posting = fetch(`${lab.consoleUrl}/api/rigs/sim/stop`, { method: 'POST' });
  const [stop, response, play] = await Promise.all([onLab('stop'), posting, playing]);
  const error = { code: 'not-stopped', message: expect.stringContaining('cut its power') };
  expect([stop.status, stop.json]).toMatchObject([1, { error }]);
  expect([response.status, await response.json()]).toMatchObject([503, { error }]);
  expect(play.json).toMatchObject({ outcome: 'paused', error });
  expect((await onLab('status')).json.rigs[0]).toMatchObject({ state: 'offline', pendingStop: { error } });
  expect((await onLab('resume')).json).toMatchObject({ error });
  expect(marlin.planner.isMoving).toBe(true);
});
