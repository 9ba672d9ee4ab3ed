import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { openStorage } from '../../runtime/storage.ts';
import { type LabOptions, withLab } from '../connect.ts';
import { print, printJson } from '../terminal.ts';
import { readArchive } from './archive.ts';
import { JournalMerger } from './journal-merger.ts';
import { type Placing, Restorer } from './restorer.ts';
import { addTo, describeTally, emptyTally } from './tally.ts';

export type RestoreOptions = LabOptions & Placing;

export function restore(file: string, options: RestoreOptions): Promise<void> {
  return withLab(options, ({ bus }) =>
    asFile(file, async (path) => {
      const restorer = new Restorer(bus, await openStorage(bus.nats), await JournalMerger.open(bus), options);
      for await (const record of readArchive(path)) await restorer.check(record);
      const tally = emptyTally();
      for await (const record of readArchive(path)) if (await restorer.add(record)) addTo(tally, record);
      if (options.json) printJson({ file, ...tally });
      else print(`Restored ${describeTally(tally)}.`);
    }),
  );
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
