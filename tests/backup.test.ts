import { createWriteStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Failure } from '../contracts/messages/failure.ts';
import { loadAccounts, saveAccounts } from '../lib/storage/accounts.ts';
import { loadFrame } from '../lib/storage/frames.ts';
import { latestJob } from '../lib/storage/journal.ts';
import { loadMeasured, saveMeasured } from '../lib/storage/measured.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { readArchive, writeArchive } from '../services/cli/backup/archive.ts';
import { connectBus, privateBroker } from './support/broker.ts';
import { tablehand } from './support/cli.ts';

/** A solved puzzle on the rig "sim", and on "other" a game of Gomoku that was under way. */
const SAMPLE = 'tests/formats/backup-1.gz';
const sampleText = gunzipSync(readFileSync(SAMPLE)).toString();
const folder = mkdtempSync(join(tmpdir(), 'tablehand-backup-'));
let broker, bus, storage;

beforeAll(async () => {
  broker = await privateBroker();
  await broker.start();
  bus = await connectBus(broker.url);
  storage = await openStorage(bus.nats);
});
afterAll(async () => {
  await bus.close();
  await broker.close();
  rmSync(folder, { recursive: true });
});

const onLab = async (words, input) =>
  (await tablehand([...words, '--json'], { TABLEHAND_NATS_URL: broker.url }, input)).json;
const restore = (file, more = [], input = undefined) =>
  onLab(['restore', file, `--profiles-to=${folder}`, ...more], input);

async function recordsIn(path) {
  const records = [];
  for await (const record of readArchive(path)) records.push(record);
  return records;
}

function saved(bytes) {
  writeFileSync(join(folder, 'changed.gz'), bytes);
  return join(folder, 'changed.gz');
}

test('a backup that lacks its end restores nothing, and nor does one that would overwrite a calibration', async () => {
  const cutShort = gzipSync(sampleText.replace(/.*\n$/, ''));
  expect((await restore(saved(cutShort))).error.message).toContain('not whole');
  const playArea = { xMm: [1, 2], yMm: [3, 4] };
  await saveMeasured(storage, 'sim', { version: 1, touchHeights: {}, touches: {}, playArea });
  expect((await restore(SAMPLE)).error.message).toMatch(/calibration of rig sim .* --replace/);
  expect([await latestJob(bus, 'sim'), await storage.stops.get('other')]).toEqual([undefined, null]);
  expect((await loadMeasured(storage, 'sim')).playArea).toEqual(playArea);
});

test('the first format is restored whole, from a pipe, and a job that was running is paused', async () => {
  const restored = await restore('-', ['--replace'], readFileSync(SAMPLE));
  expect(restored).toEqual({
    file: '-',
    jobs: 2,
    frames: 1,
    calibrations: 1,
    stops: 1,
    accounts: 0,
    tournaments: 0,
    profiles: 1,
  });
  expect(await latestJob(bus, 'sim')).toMatchObject({ game: 'unruly', outcome: 'solved' });
  expect(await latestJob(bus, 'other')).toMatchObject({ state: 'paused', error: { code: 'interrupted' } });
  expect(await loadMeasured(storage, 'sim')).toEqual(JSON.parse(readFileSync('tests/formats/measured-1.json')));
  expect((await storage.stops.get('other')).string()).toBe('a person asked');
  expect(readFileSync(join(folder, 'rig-profile-1.yaml'))).toEqual(readFileSync('tests/formats/rig-profile-1.yaml'));
  const { id, base64 } = (await recordsIn(SAMPLE)).find(({ kind }) => kind === 'frame');
  expect((await loadFrame(storage, id)).toString('base64')).toBe(base64);
});

test('a later backup continues a job that an earlier one cut off', async () => {
  const other = await privateBroker();
  await other.start();
  onTestFinished(other.close);
  const restoreThere = (file) =>
    tablehand(['restore', file, `--profiles-to=${folder}`], { TABLEHAND_NATS_URL: other.url });
  const records = await recordsIn(SAMPLE);
  const earlier = records.filter(({ envelope }) => envelope?.rig === 'sim').slice(0, 3);
  await writeArchive(Readable.from(earlier), createWriteStream(join(folder, 'earlier.gz')));
  expect((await restoreThere(join(folder, 'earlier.gz'))).stdout).toContain('1 job');
  expect((await restoreThere(SAMPLE)).status).toBe(0);
  const there = await connectBus(other.url);
  expect(await latestJob(there, 'sim').finally(() => there.close())).toMatchObject({ outcome: 'solved' });
});

test('restoring again adds nothing, and a backup of that lab holds all that the first did', async () => {
  expect(await restore(SAMPLE)).toMatchObject({ jobs: 0, frames: 0, stops: 0 });
  const file = join(folder, 'again.gz');
  expect(await onLab(['backup', file, '--profile', join(folder, 'rig-profile-1.yaml')])).toMatchObject({ jobs: 2 });
  const isOriginal = ({ kind, envelope }) => kind !== 'end' && envelope?.data.reason?.code !== 'interrupted';
  expect((await recordsIn(file)).filter(isOriginal)).toEqual((await recordsIn(SAMPLE)).filter(isOriginal));
});

test('a lab that lacks a game restores, reads and backs up its job, byte for byte', async () => {
  const other = await privateBroker();
  await other.start();
  onTestFinished(other.close);
  const there = (...words) => tablehand(words, { TABLEHAND_NATS_URL: other.url });
  const records = [
    { type: 'queued', game: 'draughts', draughts: { flyingKings: true } },
    { type: 'running' },
    { type: 'asked', instruction: 'Your move.', need: 'move', mustTake: ['c3'] },
    // The sample's games have entries of these types, with other fields.
    { type: 'moved', via: [[2, 2], null, { to: 'é5' }] },
    { type: 'seen', men: 23 },
    { type: 'ended', outcome: 'drawn' },
  ].map((data, at) => ({
    kind: 'entry',
    envelope: { v: 1, rig: 'sim', job: 'draughts-1', time: `2026-01-01T10:00:0${at}.000Z`, data },
  }));
  const [given, made] = ['given.gz', 'made.gz'].map((name) => join(folder, name));
  await writeArchive(Readable.from(records), createWriteStream(given));

  expect((await there('restore', given, '--json')).json).toMatchObject({ jobs: 1 });
  expect((await there('backup', made)).status).toBe(0);
  const afterHeader = (path) => gunzipSync(readFileSync(path)).toString().replace(/.*\n/, '');
  expect(afterHeader(made)).toBe(afterHeader(given));
  const otherBus = await connectBus(other.url);
  const job = await latestJob(otherBus, 'sim').finally(() => otherBus.close());
  expect(job).toMatchObject({ game: 'draughts', outcome: 'drawn' });
});

test('a stop is stored for a rig whose bridge is away, but not for a name that no rig has had', async () => {
  await storage.stops.delete('other');
  expect((await onLab(['stop', '--rig=ohter'])).error.message).toContain('No job has run on a rig of that name');
  expect((await onLab(['stop'])).error.code).toBe('unavailable');
  const [mistyped, away] = await Promise.all(['ohter', 'other'].map((rig) => storage.stops.get(rig)));
  expect([mistyped, away.operation]).toEqual([null, 'PUT']);
});

test.each([
  ['a later version', gzipSync(sampleText.replace('"version":1', '"version":2')), 'update Tablehand'],
  ['a path for a name', gzipSync(sampleText.replace('rig-profile-1.yaml', '../x')), 'Line 2 of the backup'],
  ["an entry that breaks its game's schema", gzipSync(sampleText.replace('"scene":', '"x":')), '"seen" is invalid'],
  ['an endless line', Buffer.concat(Array(70).fill(gzipSync(Buffer.alloc(1e6)))), 'over 64 MB'],
  ['another kind of file', 'version: 1', 'no backup'],
])('%s is refused', async (_name, bytes, cause) => {
  await expect(recordsIn(saved(bytes))).rejects.toThrow(cause);
});

test('a backup that is cut or damaged anywhere is refused with a reason', async () => {
  const bytes = readFileSync(SAMPLE);
  const GZIP_HEADER = 10;
  const damage = fc.asyncProperty(
    fc.integer({ min: GZIP_HEADER, max: bytes.length - 1 }),
    fc.boolean(),
    async (at, isCut) => {
      await expect(recordsIn(saved(isCut ? bytes.subarray(0, at) : bytes.with(at, ~bytes[at])))).rejects.toThrow(
        Failure,
      );
    },
  );
  await fc.assert(damage, { numRuns: 20 });
});

test('accounts are backed up, and a restore brings no withdrawn token back', async () => {
  const hashes = { sha256: '0'.repeat(64), bcrypt: `$2b$04$${'a'.repeat(53)}` };
  const [ada, bob, cy] = ['ada', 'bob', 'cy'].map((name) => ({ name, role: 'student', fullName: name, hashes }));
  const keep = async (accounts, removed) =>
    saveAccounts(storage, { version: 1, accounts, removed }, (await loadAccounts(storage)).revision);
  await keep([ada, bob, cy], ['dee']);
  const file = join(folder, 'class.gz');
  expect(await onLab(['backup', file])).toMatchObject({ accounts: 3 });
  const withdrawn = { ...ada, hashes: undefined };
  await keep([withdrawn], ['bob']);
  expect(await restore(file)).toMatchObject({ accounts: 1 });
  expect((await loadAccounts(storage)).stored).toEqual({
    version: 1,
    accounts: [withdrawn, cy],
    removed: ['bob', 'dee'],
  });
});
