// Stored work outlasts an upgrade, a restart, and a twin of whatever writes it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LogQuery } from '../contracts/lab/logs.ts';
import { logged } from '../contracts/subjects/index.ts';
import { createLog } from '../lib/service/log.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { endProcess } from '../lib/system/programs.ts';
import { writeWhole } from '../lib/system/whole-file.ts';
import { freePorts } from '../scripts/benchmarks/labs/private-lab.ts';
import { readArchive } from '../services/cli/backup/archive.ts';
import { findNatsServer, lockDataFolder, startNatsServer } from '../services/cli/up/nats-server.ts';
import { keepLogFiles, readLogFiles } from '../services/gateway/logs/files.ts';
import { searchLogs } from '../services/gateway/logs/search.ts';
import { connectBus, eventually, privateBroker } from './support/broker.ts';
import { tablehand } from './support/cli.ts';

const BACKUP = 'tests/formats/backup-1.gz';

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tablehand-storage-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function startLab(prepare) {
  const broker = await privateBroker();
  onTestFinished(broker.close);
  prepare?.(broker.dataDir);
  await broker.start();
  const bus = await connectBus(broker.url);
  onTestFinished(() => bus.close());
  await openStorage(bus.nats);
  const cli = async (...words) => (await tablehand([...words, '--json'], { TABLEHAND_NATS_URL: broker.url })).json;
  return { broker, bus, cli };
}

async function listed(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

/** Without the profile, which no lab stores, and the pause that a restore adds. */
const workIn = async (backup) =>
  (await listed(readArchive(backup))).filter(
    ({ kind, envelope }) => !['end', 'profile'].includes(kind) && envelope?.data.reason?.code !== 'interrupted',
  );

test('a data folder of nats-server 2.9 opens whole, and no longer bounds the frames of jobs', async () => {
  const { broker, bus, cli } = await startLab((folder) =>
    execFileSync('tar', ['-xzf', 'tests/formats/data-folder-1.tar.gz', '-C', folder]),
  );
  const file = join(broker.dataDir, 'backup.gz');
  await cli('backup', file);
  expect(await workIn(file)).toEqual(await workIn(BACKUP));

  const { streams } = await jetstreamManager(bus.nats);
  expect((await streams.info('OBJ_tablehand-job-frames')).config).toMatchObject({ max_bytes: -1, max_age: 0 });
  for (const name of ['TABLEHAND_LOGS', 'OBJ_tablehand-frames'])
    expect((await streams.info(name)).config.storage).toBe('memory');
  // The broker refuses to set aside more than it would ever store.
  await streams.add({ name: 'LARGE', max_bytes: 100e12 });
});

test('a broker that cannot sync every write is not used', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'nats-server'), '#!/bin/sh\necho nats-server: v2.9.10\n', { mode: 0o755 });
  vi.stubEnv('PATH', folder).stubEnv('TABLEHAND_CACHE_DIR', folder);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(findNatsServer).toThrow('tablehand setup');
});

test('a second lab on a data folder is refused while its broker lives, and not after a crash', async () => {
  const folder = scratchFolder();
  const [first, natsPort, port] = await freePorts(3);
  const lock = await lockDataFolder(folder);
  const broker = await startNatsServer(first, folder, { lock });
  onTestFinished(() => endProcess(broker));
  await lock.close();
  const alias = join(scratchFolder(), 'alias');
  symlinkSync(folder, alias);
  const second = await tablehand(['up', `--data-dir=${alias}`, `--nats-port=${natsPort}`, `--port=${port}`]);
  expect(second.stderr).toContain('Another lab is running on the data folder');
  expect(second.status).not.toBe(0);

  await endProcess(broker, 0);
  await (await lockDataFolder(folder)).close();
});

test('restores at once add each entry once, and backups to one name leave a whole one', async () => {
  const { cli } = await startLab();
  const [profiles, folder] = [scratchFolder(), scratchFolder()];
  const thrice = (...words) => Promise.all([1, 2, 3].map(() => cli(...words)));
  const restored = await thrice('restore', BACKUP, `--profiles-to=${profiles}`);
  expect(restored.map(({ jobs }) => jobs).sort()).toEqual([0, 0, 2]);

  const file = join(folder, 'lab.gz');
  expect((await thrice('backup', file)).map(({ jobs }) => jobs)).toEqual([2, 2, 2]);
  expect(await workIn(file)).toEqual(await workIn(BACKUP));
  expect([readdirSync(folder), statSync(file).mode & 0o777]).toEqual([['lab.gz'], 0o600]);
});

test('writers of one file leave what one of them wrote, and one that fails leaves what was there', async () => {
  const folder = scratchFolder();
  const [file, link] = [join(folder, 'moves.gcode'), join(folder, 'link')];
  const texts = ['a', 'b', 'c'].map((letter, at) => letter.repeat(2e6 - at * 5e5));
  await Promise.all(texts.map((text) => writeWhole(file, text)));
  expect(texts.includes(readFileSync(file, 'utf8'))).toBe(true);

  chmodSync(file, 0o600);
  symlinkSync(file, link);
  await writeWhole(link, 'G28');
  async function failing(output) {
    await once(output.end('half'), 'close');
    throw new Error('The disk is full.');
  }
  await expect(writeWhole(file, failing)).rejects.toThrow('full');
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['G28', 0o600]);
  expect(readdirSync(folder).sort()).toEqual(['link', 'moves.gcode']);
});

test('a service that finds the storage missing, and is overtaken in making it, opens it all the same', async () => {
  const broker = await privateBroker();
  await broker.start();
  const [slow, quick] = [await connectBus(broker.url), await connectBus(broker.url)];
  onTestFinished(() => Promise.all([slow.close(), quick.close()]).then(broker.close));
  const request = slow.nats.request.bind(slow.nats);
  slow.nats.request = async (subject, ...rest) => {
    if (subject.includes('STREAM.CREATE.OBJ_')) await openStorage(quick.nats);
    return request(subject, ...rest);
  };
  const { recentFrames } = await openStorage(slow.nats);
  expect((await recentFrames.status()).streamInfo.config.max_bytes).toBe(256 * 1024 * 1024);
});

test('processes that make the same secrets at once agree on them', async () => {
  const script = `
    import { ensureSecret } from './dist/lib/bus/secrets.js';
    process.stdin.once('data', () => console.log(Array.from({ length: 50 }, (_, at) => ensureSecret('worker', process.argv[1] + at)).join()));
    console.log('ready');`;
  const folder = `${scratchFolder()}/`;
  const makers = [1, 2].map(() => spawn(process.execPath, ['--input-type=module', '-e', script, folder]));
  const said = () => Promise.all(makers.map(async ({ stdout }) => String(await once(stdout, 'data'))));
  await said();
  for (const { stdin } of makers) stdin.end('go');
  const [first, second] = await said();
  expect([first.split(',').length, first]).toEqual([50, second]);
});

test('two gateways write each line of the log once, and it can be searched after a restart of the broker', async () => {
  const { broker, bus } = await startLab();
  const keeping = { folder: scratchFolder(), days: 30, bytes: 1e6 };
  const ending = new AbortController();
  const keepers = [1, 2].map(() =>
    keepLogFiles(bus, createLog('gateway', 'info', console.error), keeping, ending.signal),
  );
  async function say(message) {
    const source = { service: 'planner', level: 'info' };
    const { subject, payload } = bus.prepare(logged, source, { ...source, message, job: 'told' });
    await jetstream(bus.nats).publish(subject, payload);
    await eventually(async () => expect(messagesOf(await listed(readLogFiles(keeping.folder)))).toContain(message));
  }
  const messagesOf = (lines) => lines.map(({ message }) => message).join('');
  const job = { job: 'told', rig: 'sim', state: 'running', startedAt: new Date().toISOString() };
  for (const message of 'abc') await say(message);
  await broker.kill();
  await Promise.all([once(bus, 'reconnect'), broker.start()]);
  await openStorage(bus.nats);
  for (const message of 'de') await say(message);
  ending.abort();
  await Promise.all(keepers);

  expect(messagesOf(await listed(readLogFiles(keeping.folder)))).toBe('edcba');
  for (const about of [undefined, job]) {
    const pages = [];
    let before;
    do {
      const page = await searchLogs(bus, LogQuery.parse({ limit: 2, before }), about, keeping.folder);
      pages.push(messagesOf(page.lines));
      before = page.before;
    } while (before);
    expect(pages).toEqual(['ed', 'cb', 'a']);
  }
});
