import { count } from '../../../../contracts/jobs/narration.ts';
import type { ConsoleFacet, GamePageProps } from '../../../../lib/console/facet.ts';
import { JobCard, jobOf } from '../../../../lib/console/job.tsx';
import { Card } from '../../../../lib/console/parts.tsx';
import { LiveTable } from '../../../../lib/console/pictures/live-table.tsx';
import type { LoanEntry, LoanJob } from '../../journal.ts';

function Page({ session, kind }: GamePageProps) {
  return (
    <div class="split">
      <LiveTable session={session} />
      <div class="stack">
        {jobOf(session, kind) && <JobCard session={session} title={kind.title} />}
        <Card title="Borrow the table">
          <p>
            A program of yours can take this rig, and look, tap, carry and draw with it. The limits, the watch for hands
            and Stop hold as in any game. The manual's page "Borrow the table" shows how.
          </p>
        </Card>
      </div>
    </div>
  );
}

export default {
  Page,
  called: 'a borrowed table',
  things: 'your things',
  isForPrograms: true,
  activityOf: ({ loan }) =>
    loan?.last && !loan.last.result ? `Step ${loan.last.step}: ${loan.last.purpose}.` : 'A program has the table.',
  resultOf: ({ loan }) => `The program gave the table back after ${count(loan!.steps, 'step')}.`,
} satisfies ConsoleFacet<LoanJob, LoanEntry>;
