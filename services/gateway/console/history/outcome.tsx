import type { JobSummary } from '../../../../contracts/jobs/history.ts';
import type { Job } from '../../../../contracts/jobs/job.ts';
import { labelOf } from '../../../../contracts/jobs/narration.ts';
import { Badge } from '../../../../lib/console/parts.tsx';

/** A game that the robot lost went as well as one that it won. */
const WORDS: Partial<Record<string, string>> = {
  won: 'robot won',
  lost: 'robot lost',
  'first-won': 'first won',
  'first-lost': 'second won',
  'friend-won': 'friend won',
  'friend-lost': 'friend lost',
};

export function Outcome({ job }: { job: Pick<Job, 'state' | 'outcome' | 'rival' | 'error'> }) {
  const { state, outcome, rival, error } = job;
  if (state === 'paused') {
    return (
      <Badge tone="attention" icon="pause">
        paused
      </Badge>
    );
  }
  if (!outcome) return <Badge tone="busy">{state}</Badge>;
  if (error?.code === 'superseded') return <Badge icon="stop">{outcome === 'failed' ? 'given up' : outcome}</Badge>;
  return <Badge tone={error ? 'bad' : 'good'}>{WORDS[labelOf(outcome, rival)] ?? outcome}</Badge>;
}

export const whose = ({ job, rig, owner, label }: JobSummary): string =>
  `${label ? `${label} · ` : ''}${job} on ${rig}${owner ? ` by ${owner}` : ''}`;
