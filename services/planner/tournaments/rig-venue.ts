import type { Job } from '../../../contracts/jobs/job.ts';
import { isFailure } from '../../../contracts/messages/failure.ts';
import { OPERATOR } from '../../../contracts/people/access.ts';
import { cancelJob, enqueueJob, findTicket } from '../../../contracts/subjects/index.ts';
import type { StoredTournament as Stored } from '../../../contracts/tournaments/tournament.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { requestFor, type Venue } from './venue.ts';

const CHECK_MS = 500;

/** Each game waits in the rig's queue like anyone's job, so a real table is cleared and confirmed before it begins. */
export class RigVenue implements Venue {
  constructor(private readonly lab: Lab) {}

  async book(stored: Stored, index: number): Promise<string> {
    const { rig = '', owner, id, starts } = stored;
    // The simulator's hand refills the tray, and puts right what has gone astray.
    const opponent = (await this.lab.isSimulated(rig)) ? ('simulated' as const) : undefined;
    const request = { ...requestFor(stored, index), rig, opponent, key: `${id}-${index}-${starts}` };
    const bus = this.lab.bus.as(owner ? { name: owner, role: 'teacher' } : OPERATOR);
    return (await bus.call(enqueueJob, { rig }, request)).job;
  }

  async play(_stored: Stored, _index: number, job: string, signal: AbortSignal): Promise<Job> {
    const hasEnded = () =>
      this.lab.bus.call(findTicket, {}, { job }, { signal }).then(
        ({ state }) => state === 'ended',
        // A restored lab has the journal, but no ticket.
        (error: unknown) => isFailure(error, 'not-found') || Promise.reject(error as Error),
      );
    while (!(await hasEnded())) await sleep(CHECK_MS, signal);
    return this.lab.job(job);
  }

  async abandon(job: string): Promise<void> {
    await this.lab.bus.call(cancelJob, {}, { job }).catch((error: unknown) => {
      if (!isFailure(error, 'not-found', 'game-over')) throw error;
    });
  }
}
