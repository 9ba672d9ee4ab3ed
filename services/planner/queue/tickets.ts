// The tickets of the queues, in the broker's storage. Only the planner writes them.
import { z } from 'zod';
import { Ticket } from '../../../contracts/jobs/queue.ts';
import { queueChanged } from '../../../contracts/subjects/index.ts';
import type { Storage } from '../../../lib/storage/storage.ts';
import type { PlannerContext } from '../../../lib/table/run.ts';

export const Held = Ticket.extend({
  /** The request to play, until the job has started. It is checked again then, since the lab's games may have changed. */
  request: z.record(z.string(), z.unknown()).optional(),
  /** A simulator that is away for a moment must not make its table pass for a real one. */
  isSimulated: z.boolean(),
  turnsMissed: z.int().optional(),
});
export type Held = z.infer<typeof Held>;

/** Oldest change first. A stray entry must not keep the planner from starting. */
export async function loadTickets({ tickets }: Storage): Promise<Held[]> {
  const held: Held[] = [];
  for await (const entry of await tickets.history()) {
    try {
      if (entry.operation === 'PUT') held.push(Held.parse(entry.json()));
    } catch {
      continue;
    }
  }
  return held;
}

/** The tickets of one rig that have not ended. A change counts at once, and is stored as soon as the broker takes it. */
export class OpenTickets {
  private readonly open = new Map<string, Held>();
  private readonly unsaved = new Map<string, Held>();

  constructor(private readonly planner: PlannerContext) {}

  get isEmpty(): boolean {
    return this.open.size + this.unsaved.size === 0;
  }

  inState(...states: Held['state'][]): Held[] {
    return [...this.open.values()].filter(({ state }) => states.includes(state));
  }

  get(job: string): Held | undefined {
    return this.open.get(job) ?? this.unsaved.get(job);
  }

  remember(ticket: Held): void {
    if (ticket.state === 'ended') this.open.delete(ticket.job);
    else this.open.set(ticket.job, ticket);
  }

  put(ticket: Held): Promise<void> {
    this.remember(ticket);
    this.unsaved.set(ticket.job, ticket);
    return this.save(ticket);
  }

  /** A write that failed may have been stored all the same, so it is never taken back, but made again. */
  async flush(): Promise<void> {
    for (const ticket of this.unsaved.values()) await this.save(ticket);
  }

  private async save(ticket: Held): Promise<void> {
    const { bus, storage, lease } = this.planner;
    const { rig, job } = ticket;
    lease.require();
    await storage.tickets.put(job, JSON.stringify(ticket));
    if (this.unsaved.get(job) !== ticket) return;
    this.unsaved.delete(job);
    bus.publish(queueChanged, { rig, job }, ticket);
  }
}
