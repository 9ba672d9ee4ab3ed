import { EventEmitter, once } from 'node:events';
import { advanceJob, type Job } from '../../../../contracts/jobs/job.ts';
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { Lab } from '../../../../lib/lab/lab.ts';
import { readJournal } from '../../../../lib/storage/journal.ts';
import { repeatUntilAborted } from '../../../../lib/work/waiting.ts';
import { sharedGameOf } from '../../rules/shared-game.ts';
import type { GuestView, SharedGame } from '../../schemas/guest.ts';
import type { GomokuJob } from '../../schemas/match.ts';

/** Longer than a guest's request waits. */
const FORGET_AFTER_MS = 60_000;
const FIRST_READING_MS = 10_000;
const ROLL_CALL_MS = 1000;

interface Follower {
  job?: GomokuJob;
  /** A journal says nothing of it when the planner that writes it has gone. */
  isRobotDown?: boolean;
  changes: EventEmitter;
  idle: NodeJS.Timeout;
  forgetting: AbortController;
}

/** Reads each game's journal once, however many guests ask for it. */
export class FollowedGames {
  private readonly followers = new Map<string, Follower>();

  constructor(
    private readonly lab: Lab,
    private readonly shutdown: AbortSignal,
  ) {
    // A broker that lost power may have lost the latest entries.
    lab.bus.on('reconnect', () => this.followers.forEach(({ forgetting }) => forgetting.abort()));
  }

  async current(name: string): Promise<{ rig: string; game: SharedGame } & Pick<GuestView, 'holdUp'>> {
    const follower = this.followerOf(name);
    if (!follower.job) await this.changed(name, AbortSignal.timeout(FIRST_READING_MS));
    const { job } = follower;
    if (!job?.match) throw new Failure('unavailable', 'The game cannot be loaded just now.');
    const isTableWrong = ['put-right', 'clear-view', 'refill'].includes(job.request?.need ?? '');
    const holdUp = follower.isRobotDown ? 'robot' : isTableWrong ? 'table' : undefined;
    return { rig: job.rig, game: sharedGameOf(job.state, job.match), holdUp };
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
    const signal = AbortSignal.any([forgetting.signal, this.shutdown]);
    void repeatUntilAborted(ROLL_CALL_MS, signal, () => this.checkRobot(follower).catch(() => undefined));
    // After a failure, the next request starts afresh.
    void this.follow(name, follower, signal)
      .catch(() => undefined)
      .finally(() => {
        forgetting.abort();
        this.followers.delete(name);
        follower.changes.emit('change');
      });
    return follower;
  }

  private async checkRobot(follower: Follower): Promise<void> {
    const { job, isRobotDown: wasDown = false } = follower;
    if (!job || job.state === 'ended') return;
    const { services } = await this.lab.health();
    const isReady = (name: string) =>
      services.some(({ service, rig = job.rig, problem }) => service === name && rig === job.rig && !problem);
    follower.isRobotDown = !['planner', 'vision', 'hardware-bridge'].every(isReady);
    if (follower.isRobotDown !== wasDown) follower.changes.emit('change');
  }

  private async follow(name: string, follower: Follower, signal: AbortSignal): Promise<void> {
    let job: Job | undefined;
    for await (const entry of readJournal(this.lab.bus, { job: name }, { follow: true, signal })) {
      job = advanceJob(job, entry);
      if (!entry.isLatest) continue;
      follower.job = job;
      follower.changes.emit('change');
    }
  }
}
