import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { KV } from '@nats-io/kv';
import { BackupRecord, entryChecker } from '../../../contracts/jobs/backup.ts';
import { SCHEMA_VERSION } from '../../../contracts/messages/envelope.ts';
import { Failure, isFailure, messageOf, validate } from '../../../contracts/messages/failure.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { loadAccounts } from '../../../lib/storage/accounts.ts';
import { loadFrame } from '../../../lib/storage/frames.ts';
import { readJournal } from '../../../lib/storage/journal.ts';
import { loadMeasured } from '../../../lib/storage/measured.ts';
import { openStorage } from '../../../lib/storage/storage.ts';
import { loadTournaments } from '../../../lib/storage/tournaments.ts';
import { writeWhole } from '../../../lib/system/whole-file.ts';
import { type LabOptions, withLab } from '../../../lib/terminal/connect.ts';
import { print, printJson, tell } from '../../../lib/terminal/terminal.ts';
import { writeArchive } from './archive.ts';
import { addTo, describeTally, emptyTally } from './tally.ts';

export type BackupOptions = LabOptions & { profile?: string[] };

export function backup(file: string, options: BackupOptions): Promise<void> {
  const isPiped = file === '-';
  return withLab({ ...options, json: options.json && !isPiped }, async ({ bus }) => {
    const profiles = await Promise.all((options.profile ?? []).map(profileIn));
    if (new Set(profiles.map(({ name }) => name)).size < profiles.length)
      throw new Failure('bad-input', 'Two of the profiles would be restored under one name; rename one.');
    const tally = emptyTally();
    async function* records() {
      for (const source of [profiles, storedIn(bus)]) {
        for await (const record of source) {
          addTo(tally, record);
          yield record;
        }
      }
    }
    await (isPiped ? writeArchive(records(), process.stdout) : save(file, records()));
    if (options.json && !isPiped) printJson({ file, ...tally });
    else (isPiped ? tell : print)(`Saved ${describeTally(tally)}.`);
  });
}

async function save(file: string, records: AsyncIterable<BackupRecord>): Promise<void> {
  await writeWhole(file, (output) => writeArchive(records, output), 0o600).catch((error: unknown) => {
    throw error instanceof Failure ? error : new Failure('bad-input', `Cannot write ${file} (${messageOf(error)}).`);
  });
}

async function profileIn(path: string) {
  const base64 = await readFile(path, 'base64').catch((error: unknown) => {
    throw new Failure('bad-input', `Cannot read the profile ${path} (${messageOf(error)}).`);
  });
  const name = basename(path).replace(/^\W|[^\w .-]/g, '_');
  const record = { kind: 'profile', name, base64 } as const;
  validate(BackupRecord, record, `The profile ${path}`, 'bad-input');
  return record;
}

/** Stops come first, so that a restore that is cut short leaves no stopped rig free to move. */
async function* storedIn(bus: Bus): AsyncGenerator<BackupRecord> {
  const storage = await openStorage(bus.nats);
  for (const rig of await keysOf(storage.stops)) {
    const latch = await storage.stops.get(rig);
    if (latch?.operation === 'PUT') yield { kind: 'stop', rig, reason: latch.string() };
  }
  for (const rig of await keysOf(storage.calibrations)) {
    yield { kind: 'calibration', rig, measured: await loadMeasured(storage, rig) };
  }
  const { accounts, removed } = (await loadAccounts(storage)).stored;
  for (const account of accounts) yield { kind: 'account', account };
  for (const name of removed) yield { kind: 'removed-account', name };
  for (const stored of await loadTournaments(storage)) yield { kind: 'tournament', stored };
  const check = entryChecker();
  for await (const { rig, job, time, event } of readJournal(bus, {})) {
    try {
      check(job, event);
    } catch (error) {
      // An operator can publish into the stream, and one stray message must not make a restore refuse the backup.
      tell(`Left out of job ${job}: ${messageOf(error)}`);
      continue;
    }
    yield { kind: 'entry', envelope: { v: SCHEMA_VERSION, rig, job, time, data: event } };
  }
  for (const { name: id } of await storage.jobFrames.list()) {
    try {
      yield { kind: 'frame', id, base64: (await loadFrame(storage, id)).toString('base64') };
    } catch (error) {
      // It may have been pruned meanwhile.
      if (!isFailure(error, 'not-found')) throw error;
    }
  }
}

async function keysOf(bucket: KV): Promise<string[]> {
  const keys = [];
  for await (const key of await bucket.keys()) keys.push(key);
  return keys;
}
