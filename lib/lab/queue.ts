import type { Job } from '../../contracts/jobs/job.ts';
import type { Queue, Ticket } from '../../contracts/jobs/queue.ts';
import type { QueueRequest } from '../../contracts/lab/operator.ts';
import { cancelJob, confirmTable, enqueueJob, findTicket, listQueue } from '../../contracts/subjects/index.ts';
import type { Lab } from './lab.ts';

/** What an operator does with the queues of a running lab. */
export class Queues {
  constructor(private readonly lab: Lab) {}

  add(rig: string, request: QueueRequest & Record<string, unknown>): Promise<Ticket> {
    return this.lab.askPlanner(enqueueJob, { ...request, rig });
  }

  list(rig: string, most?: number): Promise<Queue> {
    return this.lab.askPlanner(listQueue, { rig, most });
  }

  async find(job: string): Promise<Ticket> {
    await this.lab.require('planner');
    return this.lab.bus.call(findTicket, {}, { job });
  }

  async confirm(job: string): Promise<Job> {
    await this.lab.require('planner');
    return this.lab.bus.call(confirmTable, {}, { job });
  }

  async cancel(job: string): Promise<Job> {
    await this.lab.require('planner');
    return this.lab.bus.call(cancelJob, {}, { job });
  }
}
