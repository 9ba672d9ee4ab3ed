import { randomBytes, randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { Entry } from '../../contracts/games/definition.ts';
import { pluginOf, setUpOf } from '../../contracts/games/installed.ts';
import {
  advanceJob,
  checkedEntry,
  CommonJob,
  isActive,
  type Job,
  type JobEvent,
  type JournalEntry,
  rigBusy,
} from '../../contracts/jobs/job.ts';
import { labelOf } from '../../contracts/jobs/narration.ts';
import { ownerOfRig } from '../../contracts/lab/own-rigs.ts';
import type { Deal } from '../../contracts/lab/simulation.ts';
import { Failure, isFailure, problemOf, validate } from '../../contracts/messages/failure.ts';
import { asOwner, OPERATOR, requireOwner, type User } from '../../contracts/people/access.ts';
import { refuseUnlessUsable } from '../../contracts/rig/rig.ts';
import { dealTable, describeRig, type startJob } from '../../contracts/subjects/index.ts';
import { namingBrokerTrouble } from '../../lib/bus/broker-trouble.ts';
import { Head } from '../../lib/head/head.ts';
import { Odometer } from '../../lib/head/odometer.ts';
import { appendToJournal, type JobAddress, lastInJournal, latestJob } from '../../lib/storage/journal.ts';
import { whileSettingTable } from '../../lib/storage/lease.ts';
import { loadMeasured, saveMeasured } from '../../lib/storage/measured.ts';
import { Inbox } from '../../lib/table/inbox.ts';
import { type Journal, Logbook, waitsForClearView } from '../../lib/table/logbook.ts';
import type { Jobs, Play } from '../../lib/table/play.ts';
import { Robot } from '../../lib/table/robot.ts';
import { callerOf, type PlannerContext, type Run } from '../../lib/table/run.ts';
import type { Message } from '../../lib/table/table.ts';
import { oneAtATime, sleep } from '../../lib/work/waiting.ts';
import type { DiskWatch } from './disk.ts';
import { type Equipment, isSimulated, requireTaughtFor, requireToolFor } from './fitted-tool.ts';
import { settingsIn } from './game-settings.ts';

const JOURNAL_RETRY_MS = 500;

type Start = z.infer<typeof startJob.request>;
type FreeRig = { job: Job | undefined; equipment: Equipment };

type JobName = Pick<Job, 'job' | 'owner'>;

/** A cause that ends a job, where any other would pause it. */
export class Ending extends Failure {}

const endedBy = (cause: Ending): JobEvent => ({ type: 'ended', outcome: 'stopped', error: problemOf(cause) });

export const newJobName = (game: string): string => `${game}-${randomBytes(4).toString('hex')}`;

export const rigHasPaused = ({ rig, job }: Job): Failure =>
  new Failure('rig-busy', `Rig ${rig} has the paused job ${job}, which must be resumed or cancelled first.`);

const BUTTON: Message = { type: 'moved' };

/** Checked as the job is touched: the rig may have passed to another job since the gateway let the request in. */
function steerable<J extends Job | undefined>(job: J, caller: User): J {
  if (job && job.state !== 'ended') requireOwner(caller, job, `Job ${job.job}`);
  return job;
}

/** The jobs of one rig, of which at most one is unfinished. The journal is the record; this holds only the run. */
export class RigJobs {
  readonly odometer = new Odometer();
  /** Absent until a job has been queued for the rig. */
  queue?: { isWaiting(): boolean; check(): void };
  /** A job, or else the `activity` that an operator asked for. */
  private running?: { pause: AbortController; finished: Promise<unknown>; activity?: string; inbox?: Inbox };
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly rig: string,
    private readonly planner: PlannerContext,
    /** By the games' plugins. */
    private readonly plays: Map<object | undefined, Play>,
    private readonly disk: DiskWatch,
    private readonly shutdown: AbortSignal,
  ) {}

  /** A job that the journal calls running, but that nobody runs, was cut off by a crash. */
  recover(): Promise<void> {
    return this.pauseOrphan('The planner restarted during the job');
  }

  /** Which tool is fitted is left open, since a simulator fits it as it sets the table. */
  async admit(request: Start, caller: User): Promise<void> {
    const { equipment } = await this.inTurn(() => this.roomFor(request, caller));
    await requireTaughtFor(this.planner, this.rig, equipment, request);
  }

  start(request: Start, caller: User): Promise<Job> {
    return this.launching(async () => {
      const name = { job: newJobName(request.game), owner: asOwner(caller) };
      return this.open(name, request, await this.roomFor(request, caller));
    });
  }

  /** Fails if the job could not start on this rig even if that were free. */
  async vet(request: Start, caller: User): Promise<void> {
    this.requireSound(request, caller);
    const equipment = await this.planner.bus.call(describeRig, { rig: this.rig }, {});
    await requireTaughtFor(this.planner, this.rig, equipment, request);
  }

  async requireFree(): Promise<void> {
    await this.inTurn(() => this.latestOnceFree());
  }

  /** For the job whose turn in the queue it is. It never takes the place of a paused one. */
  startQueued(name: JobName, request: Start, deal?: Deal): Promise<Job> {
    const { rig, planner } = this;
    const { bus, storage } = planner;
    return this.launching(async () => {
      const free = await this.latestOnceFree();
      if (free.job && free.job.state !== 'ended') throw rigHasPaused(free.job);
      if (await lastInJournal(bus, { rig, job: name.job }))
        throw new Failure('internal', `Job ${name.job} has had its turn.`);
      await this.disk.requireRoom();
      if (deal) await whileSettingTable(storage.leases, rig, () => bus.call(dealTable, { rig }, deal));
      return this.open(name, request, free);
    });
  }

  /** Unless it has ended already. The motion under way is finished first. */
  end(name: string, cause: Ending): Promise<void> {
    return this.inTurn(async () => {
      if ((await this.latest())?.job !== name) return;
      if (!this.running?.activity) await this.interrupt(cause);
      const job = (await this.latest())!;
      if (job.state !== 'ended') await this.append(job, endedBy(cause));
    });
  }

  /** To a job that waits for a hand to leave or for a person to act, this is the button. */
  async resume(caller: User): Promise<Job> {
    const told = this.running && (await this.post(BUTTON, caller));
    return told ?? this.resumePaused(caller);
  }

  resumePaused(caller = OPERATOR): Promise<Job> {
    return this.launching(async () => {
      const job = await this.latestToResume(caller);
      if (!job) throw new Failure('not-found', `Rig ${this.rig} has no paused job.`);
      return this.launch(job);
    });
  }

  /** For a game's own subjects. */
  steeredBy(caller: User): Jobs {
    return {
      tell: (game, message, { isLast = false } = {}) => this.post(message, caller, (job) => job.game === game, isLast),
      resumeAfter: (entryFor) => this.resumeAfter(entryFor, caller),
      endPaused: (endOf) => this.endPaused(endOf, caller),
      end: async (name, { code, message }) => {
        steerable(await this.latest(), caller);
        await this.end(name, new Ending(code, message));
      },
    };
  }

  private resumeAfter(entryFor: Parameters<Jobs['resumeAfter']>[0], caller: User): Promise<Job> {
    return this.launching(async () => {
      const job = await this.latestToResume(caller);
      const call = callerOf({ bus: this.planner.bus, address: { rig: this.rig, job: job?.job } });
      const entry = await entryFor(job?.state === 'paused' ? job : undefined, call);
      if (job?.state !== 'paused') throw new Failure('not-found', `Rig ${this.rig} has no paused job.`);
      return this.launch(await this.append(job, entry));
    });
  }

  private async endPaused(endOf: Parameters<Jobs['endPaused']>[0], caller: User): Promise<Job | undefined> {
    if (this.running) return undefined;
    return this.inTurn(async () => {
      const job = steerable(await this.latest(), caller);
      const end = !this.running && job?.state === 'paused' && endOf(job);
      if (!end) return undefined;
      const ended: JobEvent = { type: 'ended', outcome: end.outcome, rival: job.rival };
      return this.append(await this.append(job, end.entry), ended);
    });
  }

  pause(caller: User): Promise<Job> {
    return this.inTurn(async () => {
      if (caller.role !== 'teacher') steerable(await this.latest(), caller);
      if (!this.running || this.running.activity) throw new Failure('not-found', `Rig ${this.rig} has no running job.`);
      await this.interrupt(new Failure('paused', 'A person paused the job.').withRemedy('resume'));
      return (await this.latest())!;
    });
  }

  async pressButton(): Promise<void> {
    await this.post(BUTTON, OPERATOR, ({ game }) => !!this.playOf(game).hearsButton);
  }

  /** Keeps the rig for `work`. A paused job stays paused. */
  async betweenJobs<T>(
    activity: string,
    withdrawn: AbortSignal | undefined,
    work: (run: Run) => Promise<T>,
  ): Promise<T> {
    const { result } = await this.inTurn(async () => {
      await this.latestOnceFree();
      const pause = new AbortController();
      const signal = AbortSignal.any([pause.signal, ...(withdrawn ? [withdrawn] : [])]);
      const result = work({ ...this.planner, address: { rig: this.rig }, signal }).finally(
        () => (this.running = undefined),
      );
      this.running = { pause, finished: result.catch(() => undefined), activity };
      return { result };
    });
    return result;
  }

  /** Resolves once the running job, if there is one, has written its last entry. */
  async interrupt(cause: Failure): Promise<void> {
    this.running?.pause.abort(cause);
    await this.running?.finished;
  }

  /** An entry that was not acknowledged may be stored all the same, and open a job that nobody runs. */
  private launching(work: () => Promise<Job>): Promise<Job> {
    return this.inTurn(work).catch((error: unknown) => {
      if (isFailure(error, 'no-broker', 'interrupted')) {
        void this.outwaitBroker(async () => {
          await this.planner.bus.nats.flush();
          await sleep(JOURNAL_RETRY_MS);
          await this.inTurn(() => this.pauseOrphan('NATS was away as the job began'));
        });
      }
      throw error;
    });
  }

  /** A rig that was never taught goes by its profile's numbers. Only a simulator's are known to be right. */
  private async noteNewRig(): Promise<void> {
    const { storage } = this.planner;
    if (await isSimulated(storage, this.rig)) return;
    await saveMeasured(storage, this.rig, { needsRehearsal: true, ...(await loadMeasured(storage, this.rig)) });
  }

  private async pauseOrphan(why: string): Promise<void> {
    if (this.running && !this.running.activity) return;
    const job = await this.latest();
    if (!job || !isActive(job)) return;
    const reason = problemOf(new Failure('interrupted', `${why}.`).withRemedy('resume'));
    await this.append(job, { type: 'paused', reason });
  }

  private async outwaitBroker(task: () => Promise<unknown>): Promise<void> {
    for (;;) {
      try {
        return void (await task());
      } catch {
        if (this.shutdown.aborted) return;
        await sleep(JOURNAL_RETRY_MS);
      }
    }
  }

  /** Any job hears the button while it waits for that. */
  private async post(
    message: Message,
    caller: User,
    isMeant?: (job: Job) => boolean,
    isLast = false,
  ): Promise<Job | undefined> {
    const { inbox, finished } = this.running ?? {};
    const job = inbox && steerable(await this.latest(), caller);
    const isAwaited = message.type === BUTTON.type && (inbox?.awaitsButton || waitsForClearView(job));
    if (!job || !(isAwaited || isMeant?.(job))) return undefined;
    await inbox.post(message);
    if (isLast) await finished;
    return this.latest();
  }

  playOf(game: string): Play {
    const play = this.plays.get(pluginOf(game));
    if (play) return play;
    throw new Failure(
      'unsupported',
      `This lab cannot play ${game}: it lacks the game, or the game has no "play" facet.`,
    );
  }

  playsBut(game: string): Play[] {
    return [...this.plays.values()].filter((other) => other !== this.playOf(game));
  }

  private latest(): Promise<Job | undefined> {
    return latestJob(this.planner.bus, this.rig);
  }

  private requireSound(request: Start, caller: User): void {
    const owner = ownerOfRig(this.rig);
    if (owner) requireOwner(caller, { owner }, `Rig ${this.rig}`);
    // It could name other people's programs.
    if (request.duel && caller.role !== 'teacher') throw new Failure('forbidden', 'Only a teacher may start a duel.');
    this.playOf(request.game);
    settingsIn(request);
  }

  /** Fails unless a new job may start, and end the paused one if there is one. */
  private async roomFor(request: Start, caller: User): Promise<FreeRig> {
    const { replaces } = request;
    this.requireSound(request, caller);
    const { job, equipment } = await this.latestOnceFree().catch((error: unknown) => {
      if (isFailure(error, 'rig-busy')) error.remedy = [...(error.remedy ?? []), { action: 'queue' }];
      throw error;
    });
    if (this.queue?.isWaiting())
      throw new Failure('rig-busy', `Other jobs are waiting for rig ${this.rig}.`).withRemedy('queue');
    await this.disk.requireRoom();
    if (job && job.state !== 'ended' && replaces !== undefined && replaces !== job.job)
      throw new Failure('rig-busy', `Rig ${this.rig} has the paused job ${job.job}, which a new one would end.`);
    return { job: steerable(job, caller), equipment };
  }

  private async latestToResume(caller: User): Promise<Job | undefined> {
    const { job, equipment } = await this.latestOnceFree();
    if (!job || job.state === 'ended') return undefined;
    this.playOf(steerable(job, caller).game);
    await requireToolFor(this.planner, this.rig, equipment, job);
    return job;
  }

  /** Fails unless the rig can take a job now. */
  private async latestOnceFree(): Promise<FreeRig> {
    if (this.running?.activity)
      throw new Failure('rig-busy', `Rig ${this.rig} is ${this.running.activity}; wait for that.`);
    const job = await this.latest();
    if (this.running && isActive(job)) throw rigBusy(job!);
    await this.running?.finished;
    const { status, ...equipment } = await this.planner.bus.call(describeRig, { rig: this.rig }, {});
    refuseUnlessUsable(status);
    return { job, equipment };
  }

  private async open({ job, owner }: JobName, request: Start, { job: previous, equipment }: FreeRig): Promise<Job> {
    const { game, label } = request;
    await requireToolFor(this.planner, this.rig, equipment, request);
    if (!previous && equipment.geometry) await this.noteNewRig();
    if (previous && previous.state !== 'ended') {
      const outcome = previous.error?.code === 'stopped' ? 'stopped' : 'failed';
      const error = { code: 'superseded', message: 'A newer job took its place while it was paused.' };
      await this.append(previous, { type: 'ended', outcome, error });
    }
    const opening = { ...settingsIn(request), type: 'queued', game, owner, label } as const;
    // With the job's name for an id, JetStream drops a second opening if the first is only late.
    return this.launch(advanceJob(undefined, await this.write({ rig: this.rig, job }, opening, job))!);
  }

  private async launch(waiting: Job): Promise<Job> {
    const job = await this.append(waiting, { type: 'running' });
    const pause = new AbortController();
    const inbox = new Inbox();
    const finished = this.play(job, inbox, pause.signal).finally(() => {
      this.running = undefined;
      inbox.close();
      this.queue?.check();
    });
    this.running = { pause, finished, inbox };
    return job;
  }

  private async play(job: Job, inbox: Inbox, signal: AbortSignal): Promise<void> {
    const { log } = this.planner;
    const address: JobAddress = { rig: job.rig, job: job.job };
    const journal: Journal = {
      job,
      append: async (event) => {
        const entry = await this.write(address, event);
        journal.job = advanceJob(journal.job, entry)!;
      },
    };
    log.info(`Playing ${job.game}.`, { ...address });

    let last: JobEvent;
    const play = this.playOf(job.game);
    const logbook = new Logbook(this.planner.storage, journal, play.leftAfter);
    try {
      const run = { ...this.planner, address, signal };
      const others = this.playsBut(job.game);
      const table = new Robot(run, logbook, inbox, await Head.open(run, this.odometer, setUpOf(job)), others);
      const outcome = validate(
        CommonJob.shape.outcome.unwrap(),
        await play.play(table).finally(() => table.rest()),
        `The outcome of ${job.game}`,
      );
      last = { type: 'ended', outcome, rival: job.rival };
      log.info(`The job ended ${labelOf(last.outcome, job.rival)}.`, { ...address });
    } catch (error) {
      const problem = problemOf(namingBrokerTrouble(error));
      // Anything else can be put right at the table, so the job waits for that.
      const isHopeless = isFailure(error, 'no-solution', 'several-solutions', 'game-over');
      const frame = logbook.unread;
      if (signal.reason instanceof Ending) last = endedBy(signal.reason);
      else if (isHopeless) last = { type: 'ended', outcome: 'failed', error: problem, frame };
      else last = { type: 'paused', reason: problem, frame };
      const level = problem.code === 'internal' ? 'error' : 'warning';
      const how = last.type === 'ended' ? last.outcome : 'paused';
      log[level](`The job ${how}: ${problem.message}`, { ...address, code: problem.code });
    }

    // Without its last entry the job would look as if it ran for ever.
    const id = randomUUID();
    await this.outwaitBroker(() => this.write(address, last, id));
  }

  private async append(job: Job, entry: JobEvent | Entry): Promise<Job> {
    const event = checkedEntry(job.game, entry) as JobEvent;
    return advanceJob(job, await this.write({ rig: job.rig, job: job.job }, event))!;
  }

  /** A planner that wakes from a long stall must not write into a job that its successor runs. */
  private write(address: JobAddress, event: JobEvent, id?: string): Promise<JournalEntry> {
    this.planner.lease.require();
    return appendToJournal(this.planner.bus, address, event, { id });
  }
}
