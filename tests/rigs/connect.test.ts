// "tablehand connect" on a serial port, and what a lab beside a printer needs. tests/browser/connect.test.ts has OctoPrint.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { inspectWorld } from '../../contracts/subjects/index.ts';
import { loadProfile } from '../../lib/machine/profile.ts';
import { listen } from '../../lib/service/listen.ts';
import { endProcess } from '../../lib/system/programs.ts';
import { CLI, freePorts, run, serialPortTo, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { eventually, plainSubscriber } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';
import { outsideMachine } from '../support/outside-machine.ts';

const PASSWORD = 'hunter2-of-the-camera';

function scratch(name = 'tablehand-') {
  const folder = mkdtempSync(join(tmpdir(), name));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe('with a lab that is running', () => {
  let lab, machine, port, subscriber, camera;
  const onLab = (...words) => tablehand([...words, '--json', `--nats-url=${lab.natsUrl}`]);
  const rigs = async () => (await onLab('status')).json.rigs.map(({ rig, state }) => `${rig} ${state}`);

  beforeAll(async () => {
    [lab, machine] = await Promise.all([startPrivateLab(['--log-level=debug']), outsideMachine(['--sim-speed=20'])]);
    [port, subscriber] = await Promise.all([serialPortTo(machine.gcodePort), plainSubscriber(lab.operatorUrl, '>')]);
    camera = `--camera=http://me:${PASSWORD}@127.0.0.1:${machine.cameraPort}/snapshot.jpg?token=${PASSWORD}`;
  });
  afterAll(() => Promise.all([subscriber, lab, port, machine].map((each) => each.close())));

  test('a wrong port, a busy port and a wrong camera each get their remedy, and nothing is stored', async () => {
    const refusal = async (...words) => (await onLab('connect', ...words, '--preset=voron')).json.error.message;
    expect(await refusal(join(scratch(), 'ttyUSB9'))).toMatch(/no such port; plug the machine in/);

    const holder = spawn('flock', ['--no-fork', port.path, 'sh', '-c', 'echo held; exec sleep 100']);
    await once(holder.stdout, 'data');
    expect(await refusal(port.path).finally(() => endProcess(holder))).toMatch(/locked.*OctoPrint/);

    expect(await refusal(port.path, camera.replace('snapshot', 'nothing'))).toMatch(
      /nothing at that path.*choose another/,
    );
    expect((await onLab('connect')).json).toMatchObject({ inUse: 'sim', saved: [] });
  });

  test('one command finds the firmware and its travel, writes the profile and swaps, with nothing moved', async () => {
    const { rig, file } = (await onLab('connect', port.path, '--preset=voron', camera)).json;
    expect([rig, statSync(file).mode & 0o777]).toEqual(['voron', 0o600]);
    expect(loadProfile({ profile: file })).toMatchObject({ gantry: { address: port.path }, travel: { xMm: [0, 220] } });
    expect(await rigs()).toEqual(['voron idle']);
    expect(await machine.bus.call(inspectWorld, { rig: 'sim' }, {})).toMatchObject({ travelledMm: 0 });
    expect((await onLab('home', '--bed-is-empty')).json.position).toMatchObject({ xMm: 0, yMm: 0 });
    expect((await onLab('connect', port.path)).json.error.message).toMatch(/on that port; swap/);
    expect((await onLab('forget', 'voron')).json.error.code).toBe('rig-busy');
  });

  test("the camera's password is in no message, log or answer", async () => {
    const get = (path) => fetch(`${lab.consoleUrl}/api/${path}`);
    const answers = ['status', 'rigs/voron/machines', 'rigs/voron/set-up'].map(async (path) =>
      (await get(path)).text(),
    );
    const logs = readdirSync(join(lab.dataDir, 'logs')).map((file) => readFileSync(join(lab.dataDir, 'logs', file)));
    const heard = subscriber.messages.map(({ text }) => text);
    const everything = [...heard, ...lab.output, ...logs, ...(await Promise.all(answers))].join();
    expect(everything).toContain('"sealed"');
    expect(everything).not.toContain(PASSWORD);
  });

  test('a swap keeps a stop, and is refused during a job', async () => {
    await onLab('stop');
    expect((await onLab('swap')).json).toEqual({ rig: 'sim' });
    const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"game":"unruly"}' };
    expect((await fetch(`${lab.consoleUrl}/api/rigs/sim/jobs`, post)).status).toBe(201);
    expect((await onLab('swap')).json.error).toMatchObject({ code: 'rig-busy', remedy: [{ action: 'pause' }] });
    await onLab('pause');
    await eventually(async () => expect((await onLab('swap')).json).toEqual({ rig: 'voron' }));
    expect(await rigs()).toEqual(['voron stopped']);
  });

  test("a new machine never takes over another's name, and with it that one's heights", async () => {
    await onLab('swap');
    expect((await onLab('connect', 'none', '--name=voron')).json.error.message).toMatch(/voron is taken/);
    await onLab('forget', 'voron');
    expect((await onLab('connect', port.path, '--preset=voron', camera)).json.rig).toBe('voron_2');
  });
});

test('with no lab it asks at a terminal, and the next lab starts on that machine although it is off', async () => {
  const [dataDir, [natsPort]] = [scratch(), await freePorts(1)];
  const machine = await outsideMachine();
  const env = { ...process.env, TABLEHAND_DATA_DIR: dataDir, TABLEHAND_NATS_URL: `nats://127.0.0.1:${natsPort}` };
  const terminal = spawn('script', ['-qec', `${CLI} connect`, '/dev/null'], { env });
  let screen = '';
  terminal.stdout.on('data', (text) => (screen += text));
  for (const [question, reply] of [
    [/Where is the machine.*Moonraker: /s, `tcp://127.0.0.1:${machine.gcodePort}`],
    [/Found: Marlin.*2 +Ender 3 V2.*number.*: /s, '2'],
    [/\[220x220\]: /, '200x210'],
    [/Which tool.*\[1\]: /s, ''],
    [/Which camera.*URL.*: /s, `http://127.0.0.1:${machine.cameraPort}/stream.mjpg`],
  ]) {
    await eventually(() => expect(screen).toMatch(question));
    terminal.stdin.write(`${reply}\r`);
  }
  expect(await once(terminal, 'exit'), screen).toEqual([0, null]);
  await machine.close();
  const file = join(dataDir, 'rigs', 'ender-3-v2.yaml');
  expect(loadProfile({ profile: file }).travel).toMatchObject({ xMm: [0, 200], yMm: [0, 210] });

  const lab = await startPrivateLab([`--data-dir=${dataDir}`, '--no-simulator', '--no-vision', '--no-solver']);
  onTestFinished(lab.close);
  const { rigs } = await (await fetch(`${lab.consoleUrl}/api/status`)).json();
  expect(rigs).toMatchObject([{ rig: 'ender-3-v2', state: 'offline' }]);
});

test('if a webcam server has the port of the console, the lab says so and names a free one', async () => {
  const streamer = await listen(createServer(), '127.0.0.1', (await freePorts(1))[0]);
  onTestFinished(streamer.close);
  const { status, stderr } = await tablehand(['up', `--port=${streamer.port}`, `--data-dir=${scratch()}`]);
  const offered = Number(/is already in use.*add --port (\d+)/.exec(stderr)?.[1]);
  expect([status, offered > streamer.port], stderr).toEqual([2, true]);
  await (await listen(createServer(), '127.0.0.1', offered)).close();
});

test('"service install" writes a unit that systemd accepts, whatever a folder is called', async () => {
  const folder = scratch('table "hand" 100%h $HOME ');
  const dataDir = join(folder, 'data');
  const words = ['service', 'install', '--port=8082', '--no-solver', `--data-dir=${dataDir}`, '--unit-dir=.'];
  expect((await run(CLI, words, { cwd: folder })).stdout).toContain('enable tablehand');
  const unit = join(scratch(), 'tablehand.service');
  writeFileSync(unit, readFileSync(join(folder, 'tablehand.service')));

  expect(await run('systemd-analyze', ['verify', unit])).toEqual({ status: 0, stdout: '', stderr: '' });
  const { stdout: understood } = await run('systemd-analyze', ['verify', unit], {
    env: { SYSTEMD_LOG_LEVEL: 'debug' },
  });
  for (const line of [
    `WorkingDirectory: ${folder}`,
    `TABLEHAND_DATA_DIR=${dataDir}`,
    'TABLEHAND_PORT=8082',
    'up --no-solver',
  ])
    expect(understood).toContain(line);
  expect((await tablehand(['service', 'install', '--port=eighty', `--unit-dir=${folder}`])).status).toBe(2);
});
