// Counts the positions that a search visits, and says when it must end.
import { mustStop } from './host';

/** Between two looks at the clock; well under a millisecond. */
const NODES_PER_POLL: i64 = 128;

export let nodes: i64 = 0;
export let isStopped = false;
let maxNodes: i64 = 0;
let nextPoll: i64 = 0;

export function startBudget(limit: i64): void {
  nodes = 0;
  maxNodes = limit;
  nextPoll = min(NODES_PER_POLL, limit);
  isStopped = false;
}

function poll(): void {
  isStopped = nodes >= maxNodes || mustStop();
  nextPoll = min(nodes + NODES_PER_POLL, maxNodes);
}

export function countNode(): void {
  if (!isStopped && ++nodes >= nextPoll) poll();
}
