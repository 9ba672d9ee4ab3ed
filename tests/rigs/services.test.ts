// Each service as a process of its own: any order of starting, restarts, and clean ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SERVICES } from '../../contracts/messages/names.ts';
import { describeRig, inspectWorld, moveRig } from '../../contracts/subjects/index.ts';
import { PLANNER_LEASE, readLease } from '../../lib/storage/lease.ts';
import { openStorage } from '../../lib/storage/storage.ts';
import { endProcess } from '../../lib/system/programs.ts';
import { CLI, freePorts } from '../../scripts/benchmarks/labs/private-lab.ts';
import { asPlanner, connectBus, eventually, plainSubscriber, privateBroker } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';
import { failingLink } from '../support/failing-link.ts';

const [launched, links] = [[], []];
const running = {};
let broker, environment;

async function launch(name, ...flags) {
  const [healthPort] = await freePorts(1);
  const child = spawn(CLI, [name, `--health-port=${healthPort}`, ...flags], {
    env: { ...process.env, ...environment },
  });
  const log = [];
  createInterface({ input: child.stdout }).on('line', (line) => log.push(JSON.parse(line)));
  launched.push(child);
  return { child, log, health: async () => (await fetch(`http://127.0.0.1:${healthPort}`)).status };
}

const onLab = (command) => tablehand([...command.split(' '), '--json'], environment);
const isReady = (name) => eventually(async () => expect(await running[name].health()).toBe(200));
const hasLogged = ({ log }, text) => eventually(() => expect(log.map(({ message }) => message).join()).toContain(text));
const labIsReady = () =>
  eventually(async () =>
    expect((await fetch(`http://127.0.0.1:${environment.TABLEHAND_PORT}/healthz`)).status).toBe(200),
  );

async function whileTapping(command, disturb) {
  const subscriber = await plainSubscriber(broker.url);
  const playing = onLab(command);
  await eventually(() => expect(subscriber.on(/\.acted$/).length).toBeGreaterThan(3));
  await subscriber.close();
  await disturb();
  return (await playing).json;
}

beforeAll(async () => {
  broker = await privateBroker();
  const [port, gcode, camera] = await freePorts(3);
  environment = {
    TABLEHAND_NATS_URL: broker.url,
    TABLEHAND_DATA_DIR: broker.dataDir,
    TABLEHAND_PORT: `${port}`,
    TABLEHAND_SIM_SPEED: '8',
    TABLEHAND_SIM_GCODE_PORT: `${gcode}`,
    TABLEHAND_SIM_CAMERA_PORT: `${camera}`,
    TABLEHAND_GANTRY_ADDRESS: `tcp://127.0.0.1:${gcode}`,
    TABLEHAND_CAMERA_URL: `http://127.0.0.1:${camera}/snapshot.jpg`,
  };
});
afterAll(async () => {
  await Promise.all(launched.map((child) => endProcess(child)));
  await Promise.all(links.map((link) => link.close()));
  await broker.close();
});

test('services wait for the broker, and the bridge for its machine', async () => {
  const early = SERVICES.filter((name) => name !== 'simulator');
  for (const name of early) running[name] = await launch(name);
  for (const name of early) {
    await hasLogged(running[name], 'Waiting for NATS');
    expect(await running[name].health()).toBe(503);
  }

  await broker.start();
  for (const name of ['vision', 'solver', 'planner', 'gateway']) await isReady(name);
  await hasLogged(running['hardware-bridge'], 'The rig is offline');
  expect(await onLab('status')).toMatchObject({ status: 1, json: { ready: false, rigs: [{ state: 'offline' }] } });
  expect((await onLab('play unruly')).json.error.code).toBe('gantry-fault');

  running.simulator = await launch('simulator');
  await isReady('simulator');
  await labIsReady();
});

test('a bad message is logged on standard output and on the bus', async () => {
  const subscriber = await plainSubscriber(broker.url, 'tablehand.log.>');
  const reply = await subscriber.nats.request('tablehand.rpc.solver.solve', '{"data":{"puzzle":{"game":"unruly"}}}');
  expect(reply.json().error.message).toContain('puzzle.id');
  await hasLogged(running.solver, 'puzzle.id');
  await eventually(() =>
    expect(subscriber.on(/^tablehand.log.solver.warning$/)[0].data.message).toContain('puzzle.id'),
  );
  await subscriber.close();
});

test('interrupting a command that plays pauses its job, with no word of a fault', async () => {
  const child = spawn(CLI, ['play', 'unruly', '--seed=3'], { env: { ...process.env, ...environment } });
  const [stdout, stderr] = [text(child.stdout), []];
  createInterface({ input: child.stderr }).on('line', (line) => stderr.push(line));
  await eventually(() => expect(stderr.join()).toContain('is running on rig'));
  child.kill('SIGINT');
  await once(child, 'close');
  expect(await stdout).toBe('paused\n');
  expect(stderr.join()).not.toContain('NATS');
});

test('a planner that wakes after its standby took over leaves the job alone', async () => {
  const [stalled, standby] = [running.planner, await launch('planner')];
  await hasLogged(standby, 'is held by planner-');
  const first = await whileTapping('play unruly --seed 10 --preset 10x10dn', () => stalled.child.kill('SIGSTOP'));
  expect(first).toMatchObject({ outcome: 'paused', error: { code: 'interrupted' } });
  running.planner = standby;

  const subscriber = await plainSubscriber(broker.url);
  stalled.child.kill('SIGCONT');
  await eventually(() => expect(stalled.child.exitCode).toBe(1));
  await subscriber.nats.flush();
  expect(subscriber.on(/\.job\.|\.move$/)).toEqual([]);
  await subscriber.close();
  await isReady('planner');
});

test('a long motion ends when the planner goes silent', async () => {
  const bus = await asPlanner(broker.url, broker.dataDir);
  const { since } = await readLease((await openStorage(bus.nats)).leases, PLANNER_LEASE);
  const steps = Array(100).fill({ type: 'dwell', ms: 10_000 });
  const expiresAt = new Date(Date.now() + 30_000).toISOString();
  const moving = bus.call(moveRig, { rig: 'sim' }, { id: 'long', lease: since, expiresAt, purpose: 'test', steps });
  await eventually(async () => expect((await bus.call(describeRig, { rig: 'sim' }, {})).status.state).toBe('moving'));
  running.planner.child.kill('SIGSTOP');
  await expect(moving.finally(() => running.planner.child.kill('SIGCONT'))).rejects.toThrow('the planner went silent');
  await bus.close();
});

describe('over a link to the broker that fails', () => {
  async function relaunchBehindLink(name) {
    await endProcess(running[name].child);
    const link = await failingLink(broker.url);
    running[name] = await launch(name, `--nats-url=${link.url}`);
    await labIsReady();
    links.push(link);
    return link;
  }

  test("a job pauses when the bridge's reply to a motion is lost, although the bridge is soon back", async () => {
    const link = await relaunchBehindLink('hardware-bridge');
    const paused = await whileTapping('play unruly --seed 11 --preset 10x10dn', () => link.cutInsteadOf('"purpose":'));
    expect(paused).toMatchObject({ outcome: 'paused', error: { message: expect.stringContaining('went away') } });
  });

  test('a job whose start was stored, but not acknowledged, pauses and can be resumed', async () => {
    const link = await relaunchBehindLink('planner');
    const subscriber = await plainSubscriber(broker.url);
    link.cutAfter('.running ');
    expect((await onLab('play unruly --seed 12 --preset 6x6dn')).status).toBe(1);
    await eventually(() => expect(subscriber.on(/\.paused$/)[0].data.reason.message).toContain('as the job began'));
    await subscriber.close();
    expect((await onLab('resume')).json.outcome).toBe('solved');
  });
});

test('a bridge that is told to wait for the lease inherits the stop', async () => {
  const standby = await launch('hardware-bridge', '--when-taken=wait');
  await hasLogged(standby, 'is held by hardware-bridge-');
  await onLab('stop');
  await endProcess(running['hardware-bridge'].child);
  running['hardware-bridge'] = standby;
  await isReady('hardware-bridge');

  const bus = await connectBus(broker.url);
  const before = await bus.call(inspectWorld, { rig: 'sim' }, {});
  expect((await onLab('play unruly --no-deal')).json.error.code).toBe('stopped');
  expect(await bus.call(inspectWorld, { rig: 'sim' }, {})).toEqual(before);
  await bus.close();
});

test('a service that cannot work ends with a critical line', async () => {
  const { status, lines } = await tablehand(['bridge', '--profile=nowhere.yaml'], environment);
  expect(status).toBe(1);
  expect(lines[0]).toMatchObject({ level: 'critical', service: 'hardware-bridge', code: 'invalid-config' });
});

test('every service ends cleanly when asked, and signs off', async () => {
  for (const { child, log } of Object.values(running)) {
    await endProcess(child);
    expect(child.exitCode).toBe(0);
    await hasLogged({ log }, 'Shut down.');
  }
  expect((await onLab('status')).json.services).toEqual([]);
});
