import { createWriteStream, existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isDeepStrictEqual } from 'node:util';
import type { BackupRecord } from '../../../contracts/backup.ts';
import { Failure } from '../../../contracts/failure.ts';
import { advanceJob, isActive, type Job } from '../../../contracts/job.ts';
import { NOTHING_MEASURED } from '../../../contracts/measured.ts';
import { stopRig } from '../../../contracts/subjects.ts';
import type { Bus } from '../../runtime/bus.ts';
import { appendToJournal, latestJob, readJournal } from '../../runtime/journal.ts';
import { loadMeasured, saveMeasured } from '../../runtime/measured.ts';
import { openStorage, type Storage } from '../../runtime/storage.ts';
import { type LabOptions, withLab } from '../connect.ts';
import { print, printJson, tell } from '../terminal.ts';
import { readArchive } from './archive.ts';
import { addTo, describeTally, emptyTally } from './tally.ts';

export type RestoreOptions = LabOptions & { replace?: boolean; profilesTo: string };

const CUT_OFF = { code: 'interrupted', message: 'The backup was made during the job; run "tablehand resume".' };

export function restore(file: string, options: RestoreOptions): Promise<void> {
  return withLab(options, ({ bus }) =>
    asFile(file, async (path) => {
      const restorer = new Restorer(bus, await openStorage(bus.nats), options);
      await restorer.takeStock();
      for await (const record of readArchive(path)) await restorer.check(record);
      const tally = emptyTally();
      for await (const record of readArchive(path)) if (await restorer.add(record)) addTo(tally, record);
      await restorer.pauseWhatWasRunning();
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

/** How many of a job's entries the lab has, and how many the backup has shown so far. */
interface Count {
  stored: number;
  read: number;
  lastStoredAt?: string;
  /** The job went on differently here. */
  hasDiverged?: boolean;
}

/** Adds what the lab lacks, so a restore that was cut short can be run again. */
class Restorer {
  private readonly counts = new Map<string, Count>();
  private readonly unfinished = new Map<string, Job | undefined>();
  private readonly jobsInBackup = new Set<string>();
  private readonly rigsWithNewJobs = new Set<string>();

  constructor(
    private readonly bus: Bus,
    private readonly storage: Storage,
    private readonly options: RestoreOptions,
  ) {}

  async takeStock(): Promise<void> {
    for await (const { job, time } of readJournal(this.bus, {})) {
      this.counts.set(job, { stored: this.countOf(job).stored + 1, read: 0, lastStoredAt: time });
    }
  }

  /** Fails if adding the record would lose something. */
  async check(record: BackupRecord): Promise<void> {
    const clash = (what: string) =>
      new Failure('bad-input', `${what} differs from the backup's; nothing was restored. --replace overwrites it.`);
    if (record.kind === 'calibration' && !this.options.replace) {
      const present = await loadMeasured(this.storage, record.rig);
      const isHarmless = [NOTHING_MEASURED, record.measured].some((each) => isDeepStrictEqual(each, present));
      if (!isHarmless) throw clash(`The calibration of rig ${record.rig}`);
    } else if (record.kind === 'profile' && !this.options.replace) {
      const path = join(this.options.profilesTo, record.name);
      if (existsSync(path) && readFileSync(path, 'base64') !== record.base64) throw clash(`The profile ${path}`);
    } else if (record.kind === 'entry') {
      this.jobsInBackup.add(record.envelope.job);
      if (!this.countOf(record.envelope.job).stored) this.rigsWithNewJobs.add(record.envelope.rig);
    } else if (record.kind === 'end') {
      for (const rig of this.rigsWithNewJobs) await this.requireNoJobOn(rig);
    }
  }

  /** False if the lab has it already. */
  async add(record: BackupRecord): Promise<boolean> {
    const { bus, storage } = this;
    switch (record.kind) {
      case 'stop':
        await storage.stops.put(record.rig, record.reason);
        // A bridge that does not hear this finds the latch before it moves.
        await bus.call(stopRig, record, record, { deadlineMs: 1000 }).catch(() => undefined);
        return true;
      case 'calibration':
        await saveMeasured(storage, record.rig, record.measured);
        return true;
      case 'profile':
        await mkdir(this.options.profilesTo, { recursive: true });
        await writeFile(join(this.options.profilesTo, record.name), record.base64, 'base64');
        return true;
      case 'frame':
        if (await storage.jobFrames.info(record.id)) return false;
        await storage.jobFrames.putBlob({ name: record.id }, Buffer.from(record.base64, 'base64'));
        return true;
      case 'entry':
        return this.addEntry(record);
      case 'end':
        return false;
    }
  }

  async pauseWhatWasRunning(): Promise<void> {
    for (const job of this.unfinished.values()) {
      if (!job || !isActive(job)) continue;
      const { stored, read, hasDiverged } = this.countOf(job.job);
      if (read > stored && !hasDiverged)
        await appendToJournal(this.bus, { rig: job.rig, job: job.job }, { type: 'paused', reason: CUT_OFF });
    }
  }

  private async addEntry({ envelope }: Extract<BackupRecord, { kind: 'entry' }>): Promise<boolean> {
    const { rig, job, time, data: event } = envelope;
    if (event.type === 'ended') this.unfinished.delete(job);
    else this.unfinished.set(job, advanceJob(this.unfinished.get(job), { rig, job, time, event }));
    const counts = this.countOf(job);
    if (++counts.read === counts.stored && time !== counts.lastStoredAt) {
      counts.hasDiverged = true;
      tell(`Job ${job} went on differently in this lab, and stays as it is.`);
    }
    if (counts.read <= counts.stored || counts.hasDiverged) return false;
    await appendToJournal(this.bus, { rig, job }, event, { time });
    return true;
  }

  /** A rig's latest job is the last to be written, so restored ones would bury an unfinished one. */
  private async requireNoJobOn(rig: string): Promise<void> {
    const job = await latestJob(this.bus, rig);
    if (!job || job.state === 'ended' || this.jobsInBackup.has(job.job)) return;
    throw new Failure(
      'rig-busy',
      `Rig ${rig} has the unfinished job ${job.job}; finish it first. Nothing was restored.`,
    );
  }

  private countOf(job: string): Count {
    if (!this.counts.has(job)) this.counts.set(job, { stored: 0, read: 0 });
    return this.counts.get(job)!;
  }
}
