import { EventEmitter, once } from 'node:events';
import { advanceJob, type Job } from '../../../../contracts/jobs/job.ts';
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { Bus } from '../../../../lib/bus/bus.ts';
import { readJournal } from '../../../../lib/storage/journal.ts';
import { sharedGameOf } from '../../rules/shared-game.ts';
import type { SharedGame } from '../../schemas/guest.ts';
import type { GomokuJob } from '../../schemas/match.ts';

/** Longer than a guest's request waits. */
const FORGET_AFTER_MS = 60_000;
const FIRST_READING_MS = 10_000;

interface Follower {
  job?: GomokuJob;
  changes: EventEmitter;
  idle: NodeJS.Timeout;
  forgetting: AbortController;
}

/** Reads each game's journal once, however many guests ask for it. */
export class FollowedGames {
  private readonly followers = new Map<string, Follower>();

  constructor(
    private readonly bus: Bus,
    private readonly shutdown: AbortSignal,
  ) {
    // A broker that lost power may have lost the latest entries.
    bus.on('reconnect', () => this.followers.forEach(({ forgetting }) => forgetting.abort()));
  }

  async current(name: string): Promise<{ rig: string; game: SharedGame }> {
    const follower = this.followerOf(name);
    if (!follower.job) await this.changed(name, AbortSignal.timeout(FIRST_READING_MS));
    const { job } = follower;
    if (!job?.match) throw new Failure('unavailable', 'The game cannot be loaded just now.');
    return { rig: job.rig, game: sharedGameOf(job.state, job.match) };
  }

  /** Also resolves when the signal fires. */
  async changed(name: string, signal: AbortSignal): Promise<void> {
    await once(this.followerOf(name).changes, 'change', { signal }).catch(() => undefined);
  }

  /** Makes those who wait for a change look again. */
  wake(name: string): void {
    this.followers.get(name)?.changes.emit('change');
  }

  private followerOf(name: string): Follower {
    const known = this.followers.get(name);
    known?.idle.refresh();
    if (known) return known;
    const forgetting = new AbortController();
    const idle = setTimeout(() => forgetting.abort(), FORGET_AFTER_MS).unref();
    const follower = { changes: new EventEmitter().setMaxListeners(0), idle, forgetting };
    this.followers.set(name, follower);
    // After a failure, the next request starts afresh.
    void this.follow(name, follower, AbortSignal.any([forgetting.signal, this.shutdown]))
      .catch(() => undefined)
      .finally(() => {
        this.followers.delete(name);
        follower.changes.emit('change');
      });
    return follower;
  }

  private async follow(name: string, follower: Follower, signal: AbortSignal): Promise<void> {
    let job: Job | undefined;
    for await (const entry of readJournal(this.bus, { job: name }, { follow: true, signal })) {
      job = advanceJob(job, entry);
      if (!entry.isLatest) continue;
      follower.job = job;
      follower.changes.emit('change');
    }
  }
}
