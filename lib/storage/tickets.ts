import { Ticket } from '../../contracts/jobs/queue.ts';
import type { Storage } from './storage.ts';

/** Without its place, which only the planner knows. */
export async function loadTicket({ tickets }: Storage, job: string): Promise<Ticket | undefined> {
  const entry = await tickets.get(job);
  return entry?.operation === 'PUT' ? Ticket.parse(entry.json()) : undefined;
}
