// The broker runs on a file system in a file. A copy of that file holds what a disk would after a power cut.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { logged, stopRig } from '../../contracts/subjects/index.ts';
import { keepFrame, loadFrame, storeFrame } from '../../lib/storage/frames.ts';
import { appendToJournal, loadJob } from '../../lib/storage/journal.ts';
import { loadMeasured, saveMeasured } from '../../lib/storage/measured.ts';
import { openStorage } from '../../lib/storage/storage.ts';
import { endProcess } from '../../lib/system/programs.ts';
import { freePorts } from '../../scripts/benchmarks/labs/private-lab.ts';
import { startNatsServer } from '../../services/cli/up/nats-server.ts';
import { Latch } from '../../services/hardware-bridge/latch.ts';
import { serveStop, storedStop } from '../../services/hardware-bridge/serve-stop.ts';
import { asPlanner } from '../support/broker.ts';

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** A broker on a new disk, or on what a power cut would now leave of another. */
async function labOnDisk(earlier) {
  const folder = mkdtempSync(join(tmpdir(), 'tablehand-disk-'));
  cleanUps.push(() => rmSync(folder, { recursive: true }));
  const [image, dataDir] = [join(folder, 'image'), join(folder, 'mounted')];
  if (earlier) execFileSync('cp', ['--sparse=always', earlier.image, image]);
  else execFileSync('mkfs.ext4', ['-q', image, '64M']);
  mkdirSync(dataDir);
  execFileSync('mount', ['-o', 'loop,commit=600', image, dataDir]);
  cleanUps.push(() => execFileSync('umount', [dataDir]));

  const [port] = await freePorts(1);
  const broker = await startNatsServer(port, dataDir);
  cleanUps.push(() => endProcess(broker, 0));
  const bus = await asPlanner(`nats://127.0.0.1:${port}`, dataDir);
  cleanUps.push(() => bus.close());
  return { image, dataDir, broker, bus, storage: await openStorage(bus.nats) };
}

const measured = JSON.parse(readFileSync('tests/formats/measured-1.json'));
const picture = randomBytes(1_200_000);
const address = { rig: 'sim', job: 'cut' };

const WRITES = {
  async 'a stop'(lab) {
    serveStop(lab, new Latch('sim', undefined, () => undefined));
    await lab.bus.call(stopRig, { rig: 'sim' }, { reason: 'smoke' });
    return async ({ storage }) => expect(await storedStop(storage, 'sim')).toBe('smoke');
  },
  async 'a calibration'(lab) {
    await saveMeasured(lab.storage, 'sim', { version: 1, touchHeights: {}, touches: {} });
    await saveMeasured(lab.storage, 'sim', measured);
    return async ({ storage }) => expect(await loadMeasured(storage, 'sim')).toEqual(measured);
  },
  async 'a journal'(lab) {
    await appendToJournal(lab.bus, address, { type: 'queued', game: 'unruly' });
    for (let taps = 0; taps < 50; taps++) await appendToJournal(lab.bus, address, { type: 'acted', gestures: 1 });
    return async ({ bus }) => expect(await loadJob(bus, address)).toMatchObject({ gesturesMade: 50 });
  },
  async 'an invitation'(lab) {
    await lab.storage.invitations.put('cut', 'links');
    return async ({ storage }) => expect((await storage.invitations.get('cut'))?.string()).toBe('links');
  },
  async "a job's frame"(lab) {
    const frame = await storeFrame(lab.storage, picture);
    await keepFrame(lab.storage, frame);
    return async ({ storage }) => expect((await loadFrame(storage, frame.id)).equals(picture)).toBe(true);
  },
};

// Only root can mount.
const asRoot = test.runIf(process.getuid() === 0);

asRoot.each(Object.keys(WRITES))('%s that was acknowledged outlasts a power cut', async (what) => {
  const lab = await labOnDisk();
  writeFileSync(join(lab.dataDir, 'unsynced'), '');
  execFileSync('sync', [join(lab.dataDir, 'unsynced')]);
  writeFileSync(join(lab.dataDir, 'unsynced'), 'lost', { flag: 'a' });
  const expectKept = await WRITES[what](lab);
  const after = await labOnDisk(lab);
  expect(readFileSync(join(after.dataDir, 'unsynced'), 'utf8')).toBe('');
  await expectKept(after);
});

asRoot('the index that a tidy end left does not hide what is written after it', async () => {
  const first = await labOnDisk();
  await first.storage.stops.put('sim', 'earlier');
  await first.storage.stops.delete('sim');
  const expectJournal = await WRITES['a journal'](first);
  await endProcess(first.broker);
  execFileSync('sync', ['--file-system', first.dataDir]);

  const second = await labOnDisk(first);
  const checks = [expectJournal, await WRITES['a stop'](second), await WRITES['a calibration'](second)];
  const third = await labOnDisk(second);
  for (const expectKept of checks) await expectKept(third);
});

asRoot('captures and the log never wait for the disk', async () => {
  const { bus, storage, dataDir } = await labOnDisk();
  bus.publish(logged, { service: 'solver', level: 'info' }, { service: 'solver', level: 'info', message: 'fleeting' });
  await storeFrame(storage, Buffer.from('fleeting'));
  await storage.stops.put('sim', 'lasting');
  const files = readdirSync(dataDir, { recursive: true }).filter((name) => name.endsWith('.blk'));
  const written = files.map((name) => readFileSync(join(dataDir, name), 'latin1')).join();
  expect(written.match(/fleeting|lasting/g)).toEqual(['lasting']);
});
