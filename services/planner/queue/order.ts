// Whose turn it is, and how long the others will wait.
import type { Ticket } from '../../../contracts/jobs/queue.ts';
import { mean } from '../../../lib/geometry/statistics.ts';

/** For the estimate. */
const JOBS_REMEMBERED = 20;

type Owner = Ticket['owner'];
type Waiting = Pick<Ticket, 'owner' | 'queuedAt'>;

/**
 * Owners take turns, one job each. An owner goes to the back of the line on joining it, and again when a turn of theirs
 * ends. So nobody gains by queueing many jobs, and nobody waits for more than one job of each other owner.
 */
export function inFairOrder<T extends Waiting>(waiting: T[], turnEndedAt: ReadonlyMap<Owner, number>): T[] {
  const lines = new Map<Owner, { since: number; rounds: number }>();
  return waiting
    .toSorted((a, b) => Date.parse(a.queuedAt) - Date.parse(b.queuedAt))
    .map((ticket) => {
      const { owner, queuedAt } = ticket;
      const line = lines.get(owner) ?? {
        since: Math.max(Date.parse(queuedAt), turnEndedAt.get(owner) ?? 0),
        rounds: 0,
      };
      lines.set(owner, line);
      return { ticket, since: line.since, round: line.rounds++ };
    })
    .sort((a, b) => a.round - b.round || a.since - b.since)
    .map(({ ticket }) => ticket);
}

/** How long the latest jobs kept a rig. */
export class Pace {
  private latest: { game: string; ms: number }[] = [];

  note(game: string, ms: number): void {
    this.latest = [...this.latest, { game, ms }].slice(-JOBS_REMEMBERED);
  }

  /** Going by jobs of that game, or else by all, or else by the limit. Waits add up, so it is their mean. */
  expectedMs({ game, limitS }: Pick<Ticket, 'game' | 'limitS'>): number {
    const alike = this.latest.filter((past) => past.game === game);
    const known = alike.length > 0 ? alike : this.latest;
    const limitMs = 1000 * limitS;
    return known.length > 0 ? mean(known.map(({ ms }) => Math.min(ms, limitMs))) : limitMs;
  }

  /** With the place and the wait of each, if the rig is free in `freeInMs`. */
  forecast<T extends Pick<Ticket, 'game' | 'limitS'>>(inOrder: T[], freeInMs: number) {
    let waitMs = freeInMs;
    return inOrder.map((ticket, index) => {
      const placed = { ...ticket, place: index + 1, waitMs: Math.round(waitMs) };
      waitMs += this.expectedMs(ticket);
      return placed;
    });
  }
}
