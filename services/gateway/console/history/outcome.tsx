import type { Job } from '../../../../contracts/job.ts';
import { Badge } from '../parts.tsx';

/** An outcome is the robot's, and a game that it lost went as well as one that it won. */
const WORDS: Partial<Record<string, string>> = { won: 'robot won', lost: 'robot lost' };

export function Outcome({ job: { state, outcome, error } }: { job: Pick<Job, 'state' | 'outcome' | 'error'> }) {
  if (state === 'paused') {
    return (
      <Badge tone="attention" icon="pause">
        paused
      </Badge>
    );
  }
  if (!outcome) return <Badge tone="busy">{state}</Badge>;
  if (error?.code === 'superseded') return <Badge icon="stop">{outcome === 'failed' ? 'given up' : outcome}</Badge>;
  return <Badge tone={error ? 'bad' : 'good'}>{WORDS[outcome] ?? outcome}</Badge>;
}
