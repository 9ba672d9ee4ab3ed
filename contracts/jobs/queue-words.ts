// A queue in a person's words, for the CLI and the console alike.
import { count } from './narration.ts';
import type { Ticket } from './queue.ts';

export function narrateSpan(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  if (seconds < 90) return count(seconds, 'second');
  return seconds < 5400 ? count(Math.round(seconds / 60), 'minute') : count(Math.round(seconds / 3600), 'hour');
}

/** It follows the job's name. */
export function narrateTicket({ state, place, waitMs, endsBy, outcome }: Ticket): string {
  if (state === 'ended') return `ended ${outcome}`;
  if (state === 'called') return 'has its turn, and waits for the table to be ready';
  if (state === 'running') return `has the rig for at most ${narrateSpan(Date.parse(endsBy!) - Date.now())} more`;
  const standing = place === 1 ? 'is next' : `is number ${place} in the queue`;
  return waitMs ? `${standing}, and should start in about ${narrateSpan(waitMs)}` : standing;
}
