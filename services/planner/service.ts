import { VIRTUAL_BOARD } from '../../contracts/games/duel-state.ts';
import { plugins } from '../../contracts/games/installed.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { OPERATOR } from '../../contracts/people/access.ts';
import { outcomeOfStop } from '../../contracts/rig/rig.ts';
import {
  admitJob,
  buttonPressed,
  pauseJob,
  pruneJobs,
  resumeJob,
  rigChanged,
  startJob,
} from '../../contracts/subjects/index.ts';
import { loadFacets } from '../../lib/games/facets.ts';
import { Programs } from '../../lib/programs/programs.ts';
import { servePrograms } from '../../lib/programs/serve.ts';
import type { AnnouncedContext } from '../../lib/service/service.ts';
import { rigsWithJobs } from '../../lib/storage/journal.ts';
import { holdLease, PLANNER_LEASE } from '../../lib/storage/lease.ts';
import type { Play } from '../../lib/table/play.ts';
import { oneAtATime, repeatUntilAborted } from '../../lib/work/waiting.ts';
import { serveBringUp } from './bring-up.ts';
import { DiskWatch } from './disk.ts';
import { RigJobs } from './jobs.ts';
import { prune } from './prune.ts';
import { RigQueues } from './queue/serve.ts';
import type { PlannerSettings } from './settings.ts';
import { holdTournaments } from './tournaments/service.ts';

const DISK_CHECK_MS = 2000;

export async function start(context: AnnouncedContext<PlannerSettings>): Promise<void> {
  const { bus, storage, log, settings, signal } = context;
  const disk = new DiskWatch(settings, log);
  void repeatUntilAborted(DISK_CHECK_MS, signal, async () => context.reportDisk(await disk.measure()));
  const plays = await loadFacets<Play>(plugins(), 'play');
  const planner = { bus, storage, log, lease: await holdLease(context, PLANNER_LEASE), programs: new Programs() };

  const rigs = new Map<string, RigJobs>();
  function jobsOf(rig: string): RigJobs {
    if (rig === VIRTUAL_BOARD)
      throw new Failure('bad-input', 'A game on a virtual board belongs to its tournament; pause or delete that.');
    if (!rigs.has(rig)) rigs.set(rig, new RigJobs(rig, planner, plays, disk, signal));
    return rigs.get(rig)!;
  }

  const queues = new RigQueues(planner, jobsOf, settings, signal);
  await queues.load();
  for (const rig of await rigsWithJobs(bus)) if (rig !== VIRTUAL_BOARD) await jobsOf(rig).recover();
  context.onShutdown(() => {
    const cause = new Failure('interrupted', 'The planner shut down during the job.').withRemedy('resume');
    return Promise.all([...rigs.values()].map((jobs) => jobs.interrupt(cause)));
  });

  // A job that is looking or thinking would otherwise learn of a stop only with its next motion.
  bus.subscribe(rigChanged, {}, (status) => {
    const cause = outcomeOfStop(status);
    if (cause) void rigs.get(status.rig)?.interrupt(cause);
  });

  // Requests that piled up during a long stall are refused before the lease is renewed: their senders have given up.
  function inCharge(rig: string): RigJobs {
    planner.lease.require();
    return jobsOf(rig);
  }
  bus.serve(startJob, {}, async (request, { caller }) => {
    const job = await inCharge(request.rig).start(request, caller);
    await queues.limitIfShared(job, caller);
    return job;
  });
  queues.serve();
  bus.serve(admitJob, {}, async (request, { caller }) => {
    await inCharge(request.rig).admit(request, caller);
    return {};
  });
  const inTurn = oneAtATime();
  bus.serve(pruneJobs, {}, (request, { signal }) =>
    inTurn(() => {
      planner.lease.require();
      return prune(planner, request, signal);
    }),
  );
  bus.serve(pauseJob, {}, ({ rig }, { caller }) => inCharge(rig).pause(caller));
  bus.serve(resumeJob, {}, ({ rig }, { caller }) => inCharge(rig).resume(caller));
  bus.subscribe(
    buttonPressed,
    {},
    (_, { rig = '' }) =>
      void rigs
        .get(rig)
        ?.pressButton()
        .catch(() => undefined),
  );
  for (const play of plays.values())
    await play.serve?.(bus, (rig, caller = OPERATOR) => inCharge(rig).steeredBy(caller));
  servePrograms(bus, planner.programs);
  serveBringUp(context, inCharge);
  context.onShutdown(await holdTournaments(planner, plays, disk));
}
