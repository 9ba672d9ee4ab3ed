import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { howToSignIn } from '../../../lib/bus/sign-in.ts';
import { holdLease, type Lease, type LeaseContext } from '../../../lib/storage/lease.ts';
import { openStorage, type Storage } from '../../../lib/storage/storage.ts';
import { type LabOptions, terminalLog, withLab } from '../../../lib/terminal/connect.ts';
import { answer, tell } from '../../../lib/terminal/terminal.ts';
import { readArchive } from './archive.ts';
import { JournalMerger } from './journal-merger.ts';
import { type Placing, Restorer } from './restorer.ts';
import { addTo, describeTally, emptyTally } from './tally.ts';

export type RestoreOptions = LabOptions & Placing;

export function restore(file: string, options: RestoreOptions): Promise<void> {
  return withLab(options, ({ bus }) =>
    asFile(file, async (path) => {
      const storage = await openStorage(bus.nats);
      const tally = emptyTally();
      await inTurn(bus, storage, async (lease) => {
        const since = lease.require();
        const restorer = new Restorer(bus, storage, await JournalMerger.open(bus), options);
        for await (const record of readArchive(path)) await restorer.check(record);
        for await (const record of readArchive(path)) {
          if (lease.require() !== since) throw new Failure('interrupted', 'The restore lost its turn; run it again.');
          if (await restorer.add(record)) addTo(tally, record);
        }
      });
      answer(options, { file, ...tally }, `Restored ${describeTally(tally)}.`);
    }),
  );
}

/** A restore adds what it found missing, so a second one must not look until the first has ended. */
async function inTurn(bus: Bus, storage: Storage, work: (lease: Lease) => Promise<void>): Promise<void> {
  const ending = new AbortController();
  let release: (() => unknown) | undefined;
  let hasWaited = false;
  const context: LeaseContext = {
    bus,
    storage,
    instance: `restore-${randomUUID()}`,
    log: terminalLog,
    signal: ending.signal,
    onShutdown: (cleanUp) => (release = cleanUp),
    waitFor() {
      if (!bus.connected) ending.abort(new Failure('no-broker', 'The connection to NATS was lost.'));
      else if (!hasWaited) tell('Waiting for another restore to end.');
      hasWaited = true;
    },
    // The lease itself says when it is lost.
    fail: () => undefined,
    addHealthCheck: () => undefined,
  };
  const lease = await holdLease(context, 'restore').catch((error: unknown) => {
    if (!isFailure(error, 'forbidden')) throw error;
    throw new Failure('forbidden', `A restore writes journals, which needs a password; ${howToSignIn('operator')}.`);
  });
  await work(lease).finally(release);
}

/** A backup is read twice, which a pipe does not allow. */
async function asFile(file: string, use: (path: string) => Promise<void>): Promise<void> {
  if (file !== '-') return use(file);
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-restore-'));
  try {
    await pipeline(process.stdin, createWriteStream(join(folder, 'backup')));
    await use(join(folder, 'backup'));
  } finally {
    await rm(folder, { recursive: true });
  }
}
