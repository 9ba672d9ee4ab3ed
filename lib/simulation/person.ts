import { advanceJob, type Job, type Request } from '../../contracts/jobs/job.ts';
import { messageOf } from '../../contracts/messages/failure.ts';
import { jobJournal } from '../../contracts/subjects/index.ts';
import type { Bus } from '../bus/bus.ts';
import type { Log } from '../service/log.ts';
import { latestJob } from '../storage/journal.ts';
import { oneAtATime, sleep } from '../work/waiting.ts';
import type { Chore, Tabletop } from './facet.ts';

const RETRY_MS = 1000;

/** Whoever sits at the table. They follow the rig's journal, as a person reads the console. */
export class Person {
  job?: Job;
  private readonly inTurn = oneAtATime();
  private readonly unsubscribe: () => void;

  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
    private readonly rig: string,
    /** Undefined unless they are to play at it. */
    private readonly tabletop: () => Tabletop | undefined,
  ) {
    this.unsubscribe = bus.subscribe(jobJournal, { rig }, (event, { job = '', time = '' }) => {
      if (event.type === 'queued' || job === this.job?.job) this.read(advanceJob(this.job, { rig, job, time, event }));
    });
    bus.on('reconnect', () => void latestJob(bus, rig).then((job) => this.read(job), this.complain));
  }

  close(): void {
    this.unsubscribe();
    this.job = undefined;
  }

  private read(job: Job | undefined): void {
    const request = job?.request;
    const isNew = request !== this.job?.request;
    this.job = job;
    const tabletop = this.tabletop();
    if (!request || !isNew || !tabletop?.oblige) return;
    for (const chore of tabletop.oblige({ request, job, bus: this.bus }))
      void this.inTurn(() => this.persist(chore, tabletop, request));
  }

  /** For as long as the request stands: the solver or the planner may be restarting. */
  private async persist(chore: Chore, tabletop: Tabletop, request: Request): Promise<void> {
    while (this.job?.request === request && this.tabletop() === tabletop) {
      try {
        return void (await chore());
      } catch (error) {
        this.complain(error);
        await sleep(RETRY_MS);
      }
    }
  }

  private readonly complain = (error: unknown) =>
    this.log.warning(`The simulated opponent is held up: ${messageOf(error)}`, { rig: this.rig });
}
