// Jobs are kept until a person asks: a real broker, planner and gateway, with a test in the place of the rig.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { statfsSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { admitJob, describeRig, startJob } from '../contracts/subjects/index.ts';
import { MatchSettings } from '../games/gomoku/schemas/match.ts';
import { keepFrame, storeFrame } from '../lib/storage/frames.ts';
import { appendToJournal } from '../lib/storage/journal.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { endProcess } from '../lib/system/programs.ts';
import { CLI, freePorts } from '../scripts/benchmarks/labs/private-lab.ts';
import { asPlanner, eventually, privateBroker } from './support/broker.ts';
import { tablehand } from './support/cli.ts';

const DAY_MS = 24 * 3_600_000;
const PAUSED = { type: 'paused', reason: { code: 'paused', message: 'Paused.' } };
const SOLVED = { type: 'ended', outcome: 'solved' };
let broker, bus, storage, planner, gateway, url, env;

const launch = (...args) => spawn(CLI, args, { env: { ...process.env, ...env }, stdio: 'ignore' });
const get = async (path) => (await fetch(`${url}/api/${path}`)).json();
async function post(path, body) {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`${url}/api/${path}`, init);
  return { status: response.status, ...(await response.json()) };
}
const kept = async () => (await get('jobs')).jobs.map(({ job }) => job).sort();
const pictures = async () => (await storage.jobFrames.list()).length;

async function startPlanner(reserveMb) {
  if (planner) await endProcess(planner);
  planner = launch('planner', `--disk-reserve-mb=${reserveMb}`);
  const ready = { service: 'planner', disk: expect.objectContaining({ reserveBytes: reserveMb * 1e6 }) };
  await eventually(async () => {
    const { services } = await get('status');
    expect(services.filter(({ problem }) => !problem)).toContainEqual(expect.objectContaining(ready));
  });
}

async function keepPicture() {
  const frame = await storeFrame(storage, randomBytes(200_000));
  await keepFrame(storage, frame);
  return frame;
}

async function write(rig, job, daysAgo, events) {
  const time = new Date(Date.now() - daysAgo * DAY_MS).toISOString();
  for (const event of events) await appendToJournal(bus, { rig, job }, event, { time });
}

const writeJob = async (rig, job, daysAgo, ...last) =>
  write(rig, job, daysAgo, [{ type: 'queued', game: 'solo' }, { ...PAUSED, frame: await keepPicture() }, ...last]);

beforeAll(async () => {
  broker = await privateBroker();
  await broker.start();
  bus = await asPlanner(broker.url, broker.dataDir);
  storage = await openStorage(bus.nats);
  const [port, guestPort] = await freePorts(2);
  url = `http://127.0.0.1:${port}`;
  env = { TABLEHAND_NATS_URL: broker.url, TABLEHAND_DATA_DIR: broker.dataDir };
  gateway = launch('gateway', `--port=${port}`, `--guest-port=${guestPort}`);
  bus.serve(describeRig, { rig: 'one' }, () => ({
    status: { rig: 'one', state: 'idle' },
    games: [],
    clock: new Date().toISOString(),
  }));
  await startPlanner(1);
});
afterAll(async () => {
  await Promise.all([planner, gateway].map((child) => endProcess(child)));
  await bus.close();
  await broker.close();
});

describe('pruning', () => {
  beforeAll(async () => {
    // One name begins with another, and a look that was repeated has left a picture that no entry names.
    await write('two', 'a', 0, [{ type: 'queued', game: 'solo' }]);
    await keepPicture();
    await write('two', 'a', 0, [SOLVED]);
    await writeJob('one', 'a-old', 40, SOLVED);
    await writeJob('two', 'b-old', 35, SOLVED);
    await writeJob('one', 'recent', 2, SOLVED);
  });

  test('a picture that no entry names goes with the job of its time', async () => {
    expect(await kept()).toEqual(['a', 'a-old', 'b-old', 'recent']);
    expect(await post('jobs/prune', { jobs: ['a'], confirm: true })).toMatchObject({ jobs: [{ pictures: 1 }] });
    expect([await kept(), await pictures()]).toEqual([['a-old', 'b-old', 'recent'], 3]);
  });

  test('unless it is confirmed, it only says what it would delete', async () => {
    await writeJob('one', 'paused', 50);
    await writeJob('two', 'live', 50, { type: 'running' });
    const { stdout, stderr } = await tablehand(['prune'], env);
    expect(stdout).toMatch(/^a-old .*\nb-old .*\nWould delete 2 jobs and 2 pictures \(400 kB\)\.\n$/);
    expect(stderr).toContain('Nothing was deleted');
    const { deleted, jobs } = await post('jobs/prune', { olderThanDays: 0, rig: 'one' });
    expect([deleted, jobs.map(({ job }) => job)]).toEqual([false, ['a-old', 'recent']]);
    expect([(await kept()).length, await pictures()]).toEqual([5, 5]);
  });

  test.each([
    [{ jobs: ['a-old', 'paused'] }, 'rig-busy'],
    [{ jobs: ['a-old', 'live'] }, 'rig-busy'],
    [{ jobs: ['a-old', 'none'] }, 'not-found'],
    [{ jobs: ['*'] }, 'invalid-message'],
    [{}, 'invalid-message'],
    [{ olderThanDays: -1 }, 'invalid-message'],
    [{ olderThanDays: 0, pictures_only: true }, 'invalid-message'],
    [{ jobs: [] }, undefined],
  ])('%j deletes nothing', async (request, code) => {
    expect((await post('jobs/prune', { ...request, confirm: true })).error?.code).toBe(code);
    expect([(await kept()).length, await pictures()]).toEqual([5, 5]);
  });

  test('pictures go without their journal', async () => {
    await post('jobs/prune', { jobs: ['recent'], picturesOnly: true, confirm: true });
    expect([(await get('jobs/recent/history')).steps.length, await pictures()]).toEqual([3, 4]);
    expect((await post('jobs/prune', { jobs: ['recent'], picturesOnly: true })).jobs).toEqual([]);
  });

  test('two at once delete each job once, and leave those that are live or paused whole', async () => {
    const [{ json }, other] = await Promise.all([
      tablehand(['prune', '--older-than=0', '--yes', '--json'], env),
      post('jobs/prune', { olderThanDays: 36, confirm: true }),
    ]);
    expect([...json.jobs, ...other.jobs].map(({ job }) => job).sort()).toEqual(['a-old', 'b-old', 'recent']);
    await eventually(async () => expect([await kept(), await pictures()]).toEqual([['live', 'paused'], 2]));
    expect((await get('jobs/a-old')).error.code).toBe('not-found');
  });
});

describe('a start', () => {
  const start = { rig: 'one', game: 'solo' };

  test.each([null, 'another'])('that may replace %j leaves the paused job alone', async (replaces) => {
    await expect(bus.call(startJob, {}, { ...start, replaces })).rejects.toMatchObject({ code: 'rig-busy' });
    await bus.call(admitJob, {}, { ...start, replaces: 'paused' });
    expect((await get('jobs/paused')).state).toBe('paused');
  });

  test.each([
    [{ game: 'gomoku', gomoku: { color: 'black' } }, 'invalid-message', 'gomoku.color'],
    [{ game: 'solo', sede: 1 }, 'invalid-message', 'sede'],
    [{ game: 'solo', gomoku: { level: 1 } }, 'bad-input', 'gomoku'],
  ])('with %j is refused on the bus', async (settings, code, field) => {
    const data = { rig: 'one', ...settings };
    const reply = await bus.nats.request(startJob.subject, JSON.stringify({ data }));
    expect(reply.json().error).toEqual({ code, message: expect.stringContaining(`"${field}"`) });
    expect((await get('jobs/paused')).state).toBe('paused');
  });

  test.each([
    ['rigs/one/jobs', { game: 'sticks', sticks: { cuont: 3 } }, 'sticks.cuont'],
    ['rigs/one/home', { bedIsEmtpy: true }, 'bedIsEmtpy'],
    ['jobs/paused/invitation', { renwe: true }, 'renwe'],
    ['solve?tomove=white', {}, 'tomove'],
  ])('or any other request to %s with a misspelt field is refused', async (path, body, field) => {
    const error = { code: 'invalid-message', message: expect.stringContaining(`"${field}"`) };
    expect(await post(path, body)).toEqual({ status: 400, error });
  });
});

test('a game between friends is not counted as one that the robot won', async () => {
  const gomoku = MatchSettings.parse({ friend: true });
  const ended = { type: 'ended', outcome: 'won', rival: 'friend' };
  await write('three', 'friends', 0, [{ type: 'queued', game: 'gomoku', gomoku }, ended]);
  expect((await get('jobs?game=gomoku')).jobs).toMatchObject([{ outcome: 'won', rival: 'friend' }]);
  expect(await (await fetch(`${url}/metrics`)).text()).toContain('jobs_total{rig="three",outcome="friend-won"} 1');
});

describe('a disk', () => {
  const freeMb = () => {
    const { bavail, bsize } = statfsSync(broker.dataDir);
    return Math.round((bavail * bsize) / 1e6);
  };
  const logged = async (level) => (await get(`logs?service=planner&level=${level}&text=disk`)).lines;

  test('that runs low is told of, while jobs are still taken', async () => {
    expect([(await get('status')).disk.state, await logged('warning')]).toEqual(['ok', []]);
    await startPlanner(Math.round(freeMb() / 2));
    expect((await tablehand(['status'], env)).stdout).toMatch(/free, and new jobs will be refused.*tablehand prune/);
    expect(await (await fetch(`${url}/metrics`)).text()).toContain('tablehand_disk_state{state="low"} 1');
    expect(await logged('warning')).toHaveLength(1);
    await bus.call(admitJob, {}, { rig: 'one', game: 'solo' });
  });

  test('that is full refuses a new job, keeps the paused one, and can be pruned', async () => {
    await startPlanner(2 * freeMb());
    await expect(bus.call(startJob, {}, { rig: 'one', game: 'solo' })).rejects.toMatchObject({ code: 'disk-full' });
    expect([(await get('jobs/paused')).state, await pictures()]).toEqual(['paused', 2]);
    expect(await logged('error')).toHaveLength(1);
    expect(await post('jobs/prune', { jobs: ['friends'], confirm: true })).toMatchObject({ deleted: true });
  });
});
