import { existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { BackupRecord } from '../../../contracts/jobs/backup.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { StoredAccount } from '../../../contracts/people/accounts.ts';
import { NOTHING_MEASURED } from '../../../contracts/rig/measured.ts';
import { stopRig } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { LAB_USERS } from '../../../lib/bus/secrets.ts';
import { loadAccounts, saveAccounts } from '../../../lib/storage/accounts.ts';
import { storeKeyFrame } from '../../../lib/storage/frames.ts';
import { loadMeasured, saveMeasured } from '../../../lib/storage/measured.ts';
import type { Storage } from '../../../lib/storage/storage.ts';
import { writeWhole } from '../../../lib/system/whole-file.ts';
import type { JournalMerger } from './journal-merger.ts';
import { clashesWithLab, restoreTournament } from './tournaments.ts';

export interface Placing {
  replace?: boolean;
  profilesTo: string;
}

/** Adds what the lab lacks, so a restore that was cut short can be run again. Every record is checked before any is added. */
export class Restorer {
  constructor(
    private readonly bus: Bus,
    private readonly storage: Storage,
    private readonly journals: JournalMerger,
    private readonly options: Placing,
  ) {}

  /** Fails if adding the record would lose something. */
  async check(record: BackupRecord): Promise<void> {
    const clash = (what: string) =>
      new Failure('bad-input', `${what} differs from the backup's; nothing was restored. --replace overwrites it.`);
    // The broker would refuse to start with two users of one name.
    if (record.kind === 'account' && LAB_USERS.includes(record.account.name))
      throw new Failure('bad-input', `No account may be named ${record.account.name}; nothing was restored.`);
    if (record.kind === 'calibration' && !this.options.replace) {
      const present = await loadMeasured(this.storage, record.rig);
      const isHarmless = [NOTHING_MEASURED, record.measured].some((each) => isDeepStrictEqual(each, present));
      if (!isHarmless) throw clash(`The calibration of rig ${record.rig}`);
    } else if (record.kind === 'profile' && !this.options.replace) {
      const path = join(this.options.profilesTo, record.name);
      if (existsSync(path) && readFileSync(path, 'base64') !== record.base64) throw clash(`The profile ${path}`);
    } else if (record.kind === 'account' && !this.options.replace) {
      const { name, fullName } = record.account;
      const present = (await loadAccounts(this.storage)).stored.accounts.find((account) => account.name === name);
      if (present && present.fullName !== fullName) throw clash(`The holder of the account ${name}`);
    } else if (record.kind === 'tournament') {
      const clashes = await clashesWithLab(this.storage, record.stored);
      if (clashes && !this.options.replace) throw clash(`The tournament ${record.stored.tournament}`);
    } else if (record.kind === 'entry') this.journals.compare(record.envelope);
    else if (record.kind === 'end') await this.journals.requireNoneBuried();
  }

  /** False if the lab has it already. */
  async add(record: BackupRecord): Promise<boolean> {
    const { bus, storage } = this;
    if (record.kind !== 'entry') await this.journals.pauseWhatWasRunning();
    switch (record.kind) {
      case 'stop':
        // A rig that was reset since an earlier restore may be at work.
        if ((await storage.stops.get(record.rig)) && !this.journals.addsJobsTo(record.rig)) return false;
        await storage.stops.put(record.rig, record.reason);
        // A bridge that does not hear this finds the latch before it moves.
        await bus.call(stopRig, record, record, { deadlineMs: 1000 }).catch(() => undefined);
        return true;
      case 'calibration':
        await saveMeasured(storage, record.rig, record.measured);
        return true;
      case 'account':
        return this.addAccount(record.account.name, record.account);
      case 'removed-account':
        return this.addAccount(record.name);
      case 'profile':
        await mkdir(this.options.profilesTo, { recursive: true });
        await writeWhole(join(this.options.profilesTo, record.name), Buffer.from(record.base64, 'base64'));
        return true;
      case 'tournament':
        return restoreTournament(storage, record.stored);
      case 'frame':
        return storeKeyFrame(storage, record.id, Buffer.from(record.base64, 'base64'));
      case 'entry':
        return this.journals.add(record.envelope);
      case 'end':
        return false;
    }
  }

  /** A person whom the lab knows keeps what they have, so that no token that was withdrawn since comes back. */
  private async addAccount(name: string, account?: StoredAccount): Promise<boolean> {
    const { stored, revision } = await loadAccounts(this.storage);
    const present = stored.accounts.find((each) => each.name === name);
    if (stored.removed.includes(name) || (present && (!account || present.fullName === account.fullName))) return false;
    if (account) stored.accounts = [...stored.accounts.filter((each) => each !== present), account];
    else stored.removed.push(name);
    await saveAccounts(this.storage, stored, revision);
    return true;
  }
}
