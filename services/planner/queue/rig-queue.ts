import { isActive, type Job } from '../../../contracts/jobs/job.ts';
import { narrateSpan } from '../../../contracts/jobs/queue-words.ts';
import { isPausedByLab, type Queue } from '../../../contracts/jobs/queue.ts';
import { PlayRequest } from '../../../contracts/lab/operator.ts';
import { type ErrorCode, Failure, type Problem, problemOf, validate } from '../../../contracts/messages/failure.ts';
import { namingBrokerTrouble } from '../../../lib/bus/broker-trouble.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { partsOfPlay } from '../../../lib/lab/play-request.ts';
import { LatestJobs, loadJob } from '../../../lib/storage/journal.ts';
import { callerOf, type PlannerContext } from '../../../lib/table/run.ts';
import { oneAtATime } from '../../../lib/work/waiting.ts';
import { Ending, type RigJobs, rigHasPaused } from '../jobs.ts';
import type { PlannerSettings } from '../settings.ts';
import { Line } from './line.ts';
import { TableWatch } from './table-watch.ts';
import type { Held } from './tickets.ts';

/** Nobody expects a machine to start on yesterday's word. */
const LONGEST_WAIT_MS = 24 * 3_600_000;
/** Of turns missed, and of resumptions after the lab's own trouble. */
const MOST_TRIES = 3;

/** No job could start, so none misses its turn. */
const NOT_ITS_DOING: string[] = [
  'unavailable',
  'no-broker',
  'interrupted',
  'rig-busy',
  'disk-full',
  'camera-fault',
] satisfies ErrorCode[];
/** Asking again would not help. */
const HOPELESS: string[] = [
  'bad-input',
  'invalid-message',
  'too-large',
  'unsupported',
  'illegal-move',
  'game-over',
  'no-solution',
  'several-solutions',
  'internal',
] satisfies ErrorCode[];

const outOfTime = (why: string) => new Ending('time-limit', why);

/**
 * Gives one rig to the jobs in its line. A job has its name from the moment it joins, and has started exactly if the
 * journal has that name. So whenever the planner or the broker is lost, the next round finds out what had been done.
 */
export class RigQueue {
  readonly line: Line;
  private readonly inTurn = oneAtATime();
  private readonly latestJobs: LatestJobs;
  private isCheckDue = false;
  private holdUp?: Problem;
  /** A job with no ticket that has the rig. */
  private other?: Job;
  /** The job that is next, from when the rig was free for it. */
  private turn?: { job: string; since: number; watch?: TableWatch };
  private resumed = { job: '', times: 0 };

  constructor(
    private readonly rig: string,
    private readonly planner: PlannerContext & { lab: Lab },
    private readonly jobs: RigJobs,
    private readonly settings: Pick<PlannerSettings, 'jobLimitS' | 'queuePatienceS'>,
    private readonly shutdown: AbortSignal,
  ) {
    this.line = new Line(planner);
    this.latestJobs = new LatestJobs(planner.bus);
    jobs.queue = {
      isWaiting: () => this.line.tickets.inState('waiting', 'called').length > 0,
      check: () => this.check(),
    };
  }

  /** Before the rig's jobs are recovered: the time for which no planner ran is not the running job's. */
  async creditOutage(): Promise<void> {
    const { running, tickets } = this.line;
    const job = running && (await loadJob(this.planner.bus, running));
    if (!running || !job || !(isActive(job) || isPausedByLab(job))) return;
    const leftMs = Math.min(1000 * running.limitS, Date.parse(running.endsBy!) - Date.parse(job.updatedAt));
    await tickets.put({ ...running, endsBy: new Date(Date.now() + leftMs).toISOString() });
  }

  /** Does whatever is due, as soon as what is under way is done. */
  check(): void {
    if (this.isCheckDue) return;
    this.isCheckDue = true;
    void this.inTurn(async () => {
      this.isCheckDue = false;
      try {
        if (!this.line.tickets.isEmpty && !this.shutdown.aborted) await this.advance();
        this.holdUp = undefined;
      } catch (error) {
        const problem = problemOf(namingBrokerTrouble(error));
        if (problem.message !== this.holdUp?.message)
          this.planner.log.info(`The queue is held up: ${problem.message}`, { rig: this.rig, code: problem.code });
        this.holdUp = problem;
      }
    });
  }

  view(most?: number): Queue {
    const { rig, holdUp, other, line } = this;
    const limitS = this.settings.jobLimitS;
    const { running, waiting } = line.forecast(other && { ...other, limitS });
    const lists = { waiting: waiting.slice(0, most), ended: line.ended.slice(0, most) };
    return { rig, running, ...lists, length: waiting.length, holdUp: waiting[0] && holdUp, limitS };
  }

  /** Of a job that was started without queueing. */
  limit(job: Job): Promise<void> {
    return this.inTurn(async () => {
      await this.settle();
      const { game, owner, label, startedAt: queuedAt } = job;
      const isSimulated = await this.planner.lab.isSimulated(this.rig);
      const ticket = { job: job.job, rig: this.rig, game, owner, label, queuedAt, isSimulated };
      await this.line.begin({ ...ticket, state: 'running', limitS: this.settings.jobLimitS }, job);
    });
  }

  async cancel(job: string, cause: Ending): Promise<void> {
    await this.inTurn(async () => {
      await this.settle();
      const ticket = this.line.tickets.get(job);
      if (ticket && !ticket.startedAt) return this.drop(ticket, cause);
      await this.jobs.end(job, cause);
      await this.settle();
    });
    this.check();
  }

  /** The word holds for this moment alone, so it is never stored. */
  confirm(job: string): Promise<Job> {
    return this.inTurn(async () => {
      await this.settle();
      const ticket = this.line.tickets.get(job);
      if (ticket?.state === 'called') return this.start(ticket);
      if (ticket?.state === 'waiting') throw new Failure('rig-busy', `It is not yet the turn of job ${job}.`);
      throw new Failure('not-found', `Job ${job} does not wait for its table.`);
    });
  }

  private async advance(): Promise<void> {
    const job = await this.settle();
    for (const ticket of this.line.tickets.inState('waiting', 'called')) {
      if (Date.now() - Date.parse(ticket.queuedAt) < LONGEST_WAIT_MS) continue;
      await this.drop(ticket, outOfTime(`It waited for ${narrateSpan(LONGEST_WAIT_MS)} without starting.`));
    }
    const [{ running }, [next]] = [this.line, this.line.waiting];
    const { turn } = this;
    this.turn = undefined;
    if (running) return this.supervise(running, job!);
    if (!next || isActive(job)) return;
    if (this.other) throw rigHasPaused(this.other);
    await this.jobs.requireFree();
    await this.planner.lab.require('vision', 'solver');
    this.turn = turn?.job === next.job ? turn : { job: next.job, since: Date.now() };
    await this.offerRig(next, this.turn);
  }

  /** Brings the tickets in line with the journal. Resolves to the rig's latest job. */
  private async settle(): Promise<Job | undefined> {
    const { line, planner } = this;
    planner.lease.require();
    await line.tickets.flush();
    const job = await this.latestJobs.of(this.rig);
    const ticket = job && line.tickets.get(job.job);
    if (ticket && !ticket.startedAt) await line.begin(ticket, job);
    for (const running of line.tickets.inState('running')) {
      const its = running.job === job?.job ? job : await loadJob(planner.bus, running);
      // Only a job that has ended can have been pruned.
      if (!its || its.state === 'ended') await line.close(running, its ?? {});
    }
    this.other = !ticket && job?.state !== 'ended' ? job : undefined;
    return job;
  }

  private async supervise(ticket: Held, job: Job): Promise<void> {
    const overdue = this.whyOverdue(ticket, job);
    if (overdue) return this.jobs.end(job.job, outOfTime(overdue)).then(() => this.check());
    // On a real table, it takes a person to say that the machine may move again.
    if (!isPausedByLab(job) || !ticket.isSimulated) return;
    const times = this.resumed.job === job.job ? this.resumed.times : 0;
    if (times >= MOST_TRIES) return;
    await this.requireSimulator();
    await this.planner.lab.require('vision', 'solver');
    await this.jobs.resumePaused();
    this.resumed = { job: job.job, times: times + 1 };
  }

  private whyOverdue({ limitS, endsBy }: Held, job: Job): string | undefined {
    const { state, error, updatedAt } = job;
    if (Date.now() >= Date.parse(endsBy!)) return `Its time limit of ${narrateSpan(1000 * limitS)} ran out.`;
    const patienceMs = 1000 * this.settings.queuePatienceS;
    // Anyone may press Stop, which must not cost the job its place.
    const isOwnPause = state === 'paused' && !isPausedByLab(job) && !['stopped', 'not-stopped'].includes(error!.code);
    if (isOwnPause && this.line.waiting.length > 0 && Date.now() - Date.parse(updatedAt) >= patienceMs)
      return `It was paused for ${narrateSpan(patienceMs)} while other jobs waited. ${error!.message}`;
    return undefined;
  }

  private async offerRig(next: Held, turn: NonNullable<RigQueue['turn']>): Promise<void> {
    const { line, planner, rig } = this;
    const patienceMs = 1000 * this.settings.queuePatienceS;
    if (Date.now() - turn.since >= patienceMs && line.waiting.some(({ owner }) => owner !== next.owner)) {
      const isLast = (next.turnsMissed ?? 0) + 1 >= MOST_TRIES;
      await (isLast ? this.drop(next, outOfTime(`It missed its turn ${MOST_TRIES} times.`)) : line.missTurn(next));
      return this.check();
    }
    try {
      if (next.isSimulated) return void (await this.start(next));
      if (next.state !== 'called') await line.tickets.put({ ...next, state: 'called' });
      const call = callerOf({ bus: planner.bus, address: { rig } });
      turn.watch ??= new TableWatch(call, this.jobs.playOf(next.game), this.jobs.playsBut(next.game), requestIn(next));
      if (await turn.watch.seesReady()) await this.start(next);
    } catch (fault) {
      const error = problemOf(namingBrokerTrouble(fault));
      if (NOT_ITS_DOING.includes(error.code)) this.turn = undefined;
      if (!HOPELESS.includes(error.code)) throw fault;
      await this.settle();
      const ticket = line.tickets.get(next.job);
      if (ticket && !ticket.startedAt) await line.close(ticket, { outcome: 'failed', error });
      this.check();
    }
  }

  private async start(ticket: Held): Promise<Job> {
    const turnBeganAt = this.turn?.since;
    const { start, deal } = partsOfPlay(this.rig, requestIn(ticket), ticket.isSimulated);
    if (ticket.isSimulated) await this.requireSimulator();
    const job = await this.jobs.startQueued(ticket, start, deal);
    await this.line.begin(ticket, job, turnBeganAt);
    return job;
  }

  private async requireSimulator(): Promise<void> {
    if (await this.planner.lab.isSimulated(this.rig)) return;
    throw new Failure('unavailable', `No simulator is running for rig ${this.rig}.`).withRemedy('status');
  }

  private drop(ticket: Held, cause: Ending): Promise<void> {
    return this.line.close(ticket, { outcome: 'stopped', error: problemOf(cause) });
  }
}

const requestIn = ({ request }: Held): PlayRequest => validate(PlayRequest, request, 'The queued request', 'bad-input');
