import { isDeepStrictEqual } from 'node:util';
import type { Job, JobEvent, Request } from '../../contracts/jobs/job.ts';

interface Asker {
  readonly job: Job;
  record(event: JobEvent): Promise<void>;
}

/** What the game asks of the person. A request is journalled once, however many pictures repeat it. */
export class Requests {
  constructor(private readonly robot: Asker) {}

  get need(): Request['need'] {
    return this.robot.job.request?.need;
  }

  isNew(request: Request): boolean {
    const gist = (asked: Request | undefined) => [asked?.instruction, asked?.fixes];
    return !isDeepStrictEqual(gist(request), gist(this.robot.job.request));
  }

  async ask(request: Request): Promise<void> {
    if (this.isNew(request)) await this.robot.record({ type: 'asked', ...request });
  }

  async withdraw(): Promise<void> {
    if (this.robot.job.request) await this.robot.record({ type: 'running' });
  }
}
