import { VIRTUAL_BOARD } from '../../../contracts/games/duel-state.ts';
import { pluginOf } from '../../../contracts/games/installed.ts';
import { advanceJob, checkedEntry, type Job, type JobEvent } from '../../../contracts/jobs/job.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { StoredTournament as Stored } from '../../../contracts/tournaments/tournament.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { appendToJournal, loadJob } from '../../../lib/storage/journal.ts';
import type { Play } from '../../../lib/table/play.ts';
import type { PlannerContext } from '../../../lib/table/run.ts';
import type { DuelTable } from '../../../lib/tournaments/duel.ts';
import type { DiskWatch } from '../disk.ts';
import { requestFor, type Venue } from './venue.ts';

const rig = VIRTUAL_BOARD;

/** A game with no camera and no machine, as fast as its players answer. It has a journal like any job. */
export class VirtualBoards implements Venue {
  constructor(
    private readonly planner: PlannerContext,
    private readonly lab: Lab,
    private readonly plays: Map<object | undefined, Play>,
    private readonly disk: DiskWatch,
  ) {}

  async book({ game, id }: Stored, index: number): Promise<string> {
    await this.disk.requireRoom();
    return `${game.slice(0, 48)}-${id}-${index + 1}`;
  }

  async play(stored: Stored, index: number, name: string, signal: AbortSignal): Promise<Job> {
    const { bus, programs } = this.planner;
    const { game, owner } = stored;
    const play = this.plays.get(pluginOf(game));
    if (!play?.playVirtually) throw new Failure('unsupported', `This lab cannot play ${game} on a virtual board.`);
    let job = await loadJob(bus, { rig, job: name });
    job ??= await this.append(name, undefined, { ...requestFor(stored, index), owner, type: 'queued' });
    if (job.state === 'ended') return job;
    if (job.state !== 'running') job = await this.append(name, job, { type: 'running' });

    const table: DuelTable = {
      get job() {
        return job!;
      },
      record: async (entry) => {
        signal.throwIfAborted();
        job = await this.append(name, job, checkedEntry(game, entry) as JobEvent);
      },
      // With neither a rig nor a job in its envelope, the request waits behind those of real tables.
      call: (contract, request) => bus.call(contract, {} as never, request, { signal }),
      consult: (kind, request, { program, timeMs, check }) =>
        programs
          .ask(program!, kind, request, { job: name, game, timeMs: timeMs!, check, signal })
          .catch(async (error: unknown) => {
            // Most programs come through the gateway, and are not to blame while that is away.
            if (isFailure(error, 'no-program')) await this.lab.require('gateway');
            throw error;
          }),
    };
    const outcome = await play.playVirtually(table);
    return this.append(name, table.job, { type: 'ended', outcome, rival: table.job.rival });
  }

  async abandon(name: string): Promise<void> {
    const job = await loadJob(this.planner.bus, { rig, job: name });
    const error = { code: 'cancelled', message: 'Its tournament was deleted.' };
    if (job && job.state !== 'ended') await this.append(name, job, { type: 'ended', outcome: 'stopped', error });
  }

  private async append(job: string, before: Job | undefined, event: JobEvent): Promise<Job> {
    this.planner.lease.require();
    return advanceJob(before, await appendToJournal(this.planner.bus, { rig, job }, event))!;
  }
}
