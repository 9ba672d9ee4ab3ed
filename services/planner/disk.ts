import { statfs } from 'node:fs/promises';
import { narrateDisk } from '../../contracts/lab/disk.ts';
import type { Disk } from '../../contracts/lab/health.ts';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import { isLoopback } from '../../lib/service/listen.ts';
import type { Log } from '../../lib/service/log.ts';
import { defaultDataDirectory } from '../../lib/system/installation.ts';
import type { PlannerSettings } from './settings.ts';

const LOW_RESERVES = 4;
const LEVELS = { ok: 'info', low: 'warning', full: 'error' } as const;

/** The disk under the broker. NATS does not tell what is free there, so the planner asks the file system. */
export class DiskWatch {
  private told: Disk['state'] | 'unknown' = 'ok';
  private readonly folder: string | undefined;
  private readonly reserveBytes: number;

  constructor(
    { dataDir, natsUrl, diskReserveMb }: PlannerSettings,
    private readonly log: Log,
  ) {
    this.folder = dataDir ?? (isLoopback(new URL(natsUrl).hostname) ? defaultDataDirectory() : undefined);
    this.reserveBytes = Math.round(diskReserveMb * 1e6);
  }

  /** Logs each change of state. Undefined if this planner cannot see the disk. */
  async measure(): Promise<Disk | undefined> {
    const { folder, reserveBytes, log } = this;
    try {
      if (!folder) throw new Error('NATS is on another machine');
      const { bavail, bsize } = await statfs(folder);
      const freeBytes = bavail * bsize;
      const state = freeBytes < reserveBytes ? 'full' : freeBytes < LOW_RESERVES * reserveBytes ? 'low' : 'ok';
      const disk = { state, freeBytes, reserveBytes } as const;
      if (state !== this.told) log[LEVELS[state]](narrateDisk(disk), { freeBytes });
      this.told = state;
      return disk;
    } catch (error) {
      if (this.told !== 'unknown')
        log.warning(`The disk that holds the jobs is not watched (${messageOf(error)}); --data-dir names it.`);
      this.told = 'unknown';
      return undefined;
    }
  }

  async requireRoom(): Promise<void> {
    const disk = await this.measure();
    if (disk?.state === 'full') throw new Failure('disk-full', narrateDisk(disk)).withRemedy('prune');
  }
}
