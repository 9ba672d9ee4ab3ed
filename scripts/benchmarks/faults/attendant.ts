import { isActive, type Job } from '../../../contracts/jobs/job.ts';
import type { PlayRequest } from '../../../contracts/lab/operator.ts';
import { messageOf } from '../../../contracts/messages/failure.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import type { CameraModel } from '../../../contracts/rig/camera-model.ts';
import { type Measured, NOTHING_MEASURED } from '../../../contracts/rig/measured.ts';
import type { PlayArea } from '../../../contracts/rig/rig.ts';
import { inspectWorld, teachRig } from '../../../contracts/subjects/index.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { LatestJobs } from '../../../lib/storage/journal.ts';
import { oneAtATime, sleep, unlessAborted } from '../../../lib/work/waiting.ts';
import { benchOf } from '../facet.ts';
import { until } from '../labs/waits.ts';
import { faultAfterSweep, faultIn, faultOfCalibration, faultOfPause, truthOf } from '../verdicts.ts';

export const RIG = { rig: 'sim' };
const LOOK_MS = 400;
/** With no fault and no progress for this long, a job is stuck. */
const PATIENCE_MS = 120_000;

/** The person beside the machine, who deals and presses Resume; and the judge, who compares journal and table. */
export class Attendant {
  readonly tally = { finished: 0, sweptAway: 0, resumed: 0, calibrations: 0 };
  readonly pauses: Record<string, number> = {};
  job?: Job;
  /** The last calibration that the planner acknowledged, and those since of which that is not known. */
  private taught = [NOTHING_MEASURED];
  private readonly over: Job[] = [];
  /** How the job's tables lay when they were swept away. */
  private lostTables: unknown[] = [];
  private calmSince = performance.now();
  private excuse = '';
  private readonly latest: LatestJobs;
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly lab: Lab,
    private readonly nextGame: () => PlayRequest | undefined,
    private readonly complain: (violation: string) => void,
    private readonly tell: (news: string) => void,
  ) {
    this.latest = new LatestJobs(lab.bus);
  }

  /** Until there is no next game, or one is stuck. Whatever fails may be a fault's doing, and is tried again. */
  async attend(): Promise<void> {
    for (let isDone = false; !isDone; await sleep(LOOK_MS)) {
      this.excuse = '';
      const step = this.inTurn(() => this.step());
      isDone = await unlessAborted(step, AbortSignal.timeout(PATIENCE_MS)).catch(
        (error: unknown) => !(this.excuse = messageOf(error)),
      );
      if (performance.now() - this.calmSince < PATIENCE_MS) continue;
      const { job, state, request, error } = this.job ?? {};
      return this.complain(
        `${job} is stuck ${state}: ${request?.instruction ?? error?.message ?? ''} (${this.excuse})`,
      );
    }
    for (const { job, outcome } of this.over) {
      if ((await this.lab.job(job)).outcome !== outcome) this.complain(`The end of ${job} was lost.`);
    }
  }

  /** From now on all that is stored must stay as it is, but for the play area. */
  async expectModel(cameraModel: CameraModel): Promise<void> {
    this.taught = [{ ...(await this.lab.measured(RIG.rig)), cameraModel }];
  }

  noteEvent(): void {
    this.calmSince = performance.now();
  }

  /** A simulator that starts again has a new table, on which no job can be finished. It must pause. */
  loseTable(restart: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      await this.look().catch(() => undefined);
      if (this.job) this.lostTables.push(await until(PATIENCE_MS, 'the table', () => truthOf(this.lab.bus, this.job!)));
      await restart();
    });
  }

  private async step(): Promise<boolean> {
    await this.checkCalibration();
    if (!this.job) {
      const request = this.nextGame();
      if (!request) return true;
      this.job = await this.start(request);
      this.noteEvent();
    }
    const job = await this.look();
    if (isActive(job)) return false;
    if (this.lostTables.length > 0) {
      this.report(faultAfterSweep(job, [...this.lostTables, await truthOf(this.lab.bus, job)]));
      this.tell(`${job.job} lost its table, and is ${job.state}: ${job.error?.message ?? job.outcome}`);
      this.tally.sweptAway++;
      [this.job, this.lostTables] = [undefined, []];
    } else if (job.state === 'ended') {
      const fault = await faultIn(this.lab.bus, job);
      if (fault) this.complain(fault);
      else this.tally.finished++;
      this.tell(`${job.job} ended ${job.outcome}.`);
      this.over.push(job);
      this.job = undefined;
    } else await this.resume(job);
    return false;
  }

  /** A request whose reply was lost may have been obeyed. */
  private async start(request: PlayRequest): Promise<Job> {
    const latest = await this.latest.of(RIG.rig);
    return isActive(latest) ? latest! : this.lab.play(RIG.rig, request);
  }

  private async resume(job: Job): Promise<void> {
    const { error } = job;
    this.report(faultOfPause(job));
    await this.lab.require('planner', 'hardware-bridge');
    await this.teach();
    await this.lab.resume(RIG.rig);
    this.tally.resumed++;
    this.pauses[error!.code] = (this.pauses[error!.code] ?? 0) + 1;
    this.tell(`Resumed after: ${error?.message}`);
  }

  /** Each lesson differs from the last, so that a lost one shows. */
  private async teach(): Promise<void> {
    const area: PlayArea = { xMm: [0, 220], yMm: [16, rounded(219 - this.tally.calibrations / 1000, 3)] };
    const lesson: Measured = { ...this.taught[0]!, playArea: area };
    this.taught.push(lesson);
    await this.lab.bus.call(teachRig, RIG, { ...RIG, lesson: { what: 'play-area', area } }, { deadlineMs: 3000 });
    this.taught = [lesson];
    this.tally.calibrations++;
  }

  private async checkCalibration(): Promise<void> {
    this.report(faultOfCalibration(await this.lab.measured(RIG.rig), this.taught));
  }

  private report(fault: string | undefined): void {
    if (fault) this.complain(fault);
  }

  /** The table first: by the time that the journal is read, it can only have caught up. */
  private async look(): Promise<Job> {
    const world = await this.lab.bus.call(inspectWorld, RIG, {}, { deadlineMs: 2000 });
    const [before, job] = [this.job!, await this.latest.of(RIG.rig)];
    if (job?.job !== before.job) {
      this.complain(`The journal of ${before.job} was lost.`);
      return before;
    }
    const bench = benchOf(job.game);
    const [then, now] = [bench.progressOf(before), bench.progressOf(job)];
    if (!now.startsWith(then)) this.complain(`${job.job} forgot some of what it had done.`);
    if (now !== then) this.noteEvent();
    for (const { what, at } of world.collisions)
      this.complain(`${job.job} had a collision (${what}) at ${JSON.stringify(at)}.`);
    this.report(bench.violationOn?.(world, job));
    return (this.job = job);
  }
}
