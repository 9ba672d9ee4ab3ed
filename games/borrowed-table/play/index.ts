import type { z } from 'zod';
import { advanceJob, isActive } from '../../../contracts/jobs/job.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import * as subjects from '../../../contracts/subjects/index.ts';
import type { Asking } from '../../../lib/bus/answering.ts';
import { latestJob, rigsWithJobs } from '../../../lib/storage/journal.ts';
import type { Play } from '../../../lib/table/play.ts';
import type { Table } from '../../../lib/table/table.ts';
import type { LoanEntry, LoanJob } from '../journal.ts';
import { Loans, sessions, whyNotRunning } from './loans.ts';
import { carrying, drawing, type Motion, touching } from './motions.ts';
import { earlierResult, Session } from './session.ts';

export default {
  play(table) {
    const session = new Session(table);
    sessions.set(table.job.job, session);
    return session.run().finally(() => sessions.delete(table.job.job));
  },
  // Only the program knows what progress is. The session limits the journal.
  leftAfter: () => 'less',

  async serve(bus, jobsOf) {
    const loans = new Loans(bus, async ({ rig, job }, cause) => jobsOf(rig).end(job, cause));
    bus.subscribe(subjects.jobJournal, { type: 'queued' }, (event, { rig, job, time }) =>
      loans.watch(advanceJob(undefined, { rig: rig!, job: job!, time: time!, event })),
    );

    const inTurn = <T>(name: string, asking: Asking, work: (session: Session) => T | Promise<T>) =>
      loans.heard(name, asking, (job, session) => {
        if (!session) throw whyNotRunning(job);
        return session.take(asking.signal, () => work(session));
      });
    const moving =
      <Request extends { job: string; step: number }>(prepare: (table: Table, request: Request) => Motion) =>
      (request: Request, asking: Asking) =>
        loans.heard(request.job, asking, (job, session) => {
          if (session) return session.take(asking.signal, () => session.move(request, prepare));
          const earlier = earlierResult(job, request);
          if (!earlier) throw whyNotRunning(job);
          return earlier;
        });

    bus.serve(subjects.touchTable, {}, moving<z.output<typeof subjects.touchTable.request>>(touching));
    bus.serve(subjects.carryOnTable, {}, moving<z.output<typeof subjects.carryOnTable.request>>(carrying));
    bus.serve(subjects.drawOnTable, {}, moving<z.output<typeof subjects.drawOnTable.request>>(drawing));
    bus.serve(subjects.lookAtTable, {}, ({ job, untilChanged }, asking) =>
      inTurn(job, asking, (session) => session.look(untilChanged, asking.signal)),
    );
    bus.serve(subjects.locateOnTable, {}, (request, asking) =>
      inTurn(request.job, asking, (session) => session.locate(request)),
    );
    bus.serve(subjects.askAtTable, {}, ({ job, instruction }, asking) =>
      inTurn(job, asking, (session) => session.ask(instruction).then(() => ({}))),
    );
    bus.serve(subjects.noteAtTable, {}, ({ job, text }, asking) =>
      inTurn(job, asking, (session) => session.note(text).then(() => ({}))),
    );
    bus.serve(subjects.keepTable, {}, ({ job }, asking) => loans.heard(job, asking, (now) => now));
    bus.serve(subjects.releaseTable, {}, ({ job: name }, asking) =>
      loans.heard(name, asking, async (job, session) => {
        if (session) await session.take(asking.signal, () => session.release());
        else await loans.end(job, new Failure('cancelled', 'The table was given back while its job was paused.'));
        return loans.until(name, asking.signal, (now) => !isActive(now));
      }),
    );

    // Those that the last planner left paused.
    for (const rig of await rigsWithJobs(bus)) loans.watch(await latestJob(bus, rig));
  },
} satisfies Play<LoanJob, LoanEntry>;
