import { MOST_WAITING, MOST_WAITING_OF_OWNER, type Queue, type Ticket } from '../../../contracts/jobs/queue.ts';
import type { Job } from '../../../contracts/jobs/job.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { PlannerContext } from '../../../lib/table/run.ts';
import { inFairOrder, Pace } from './order.ts';
import { type Held, OpenTickets } from './tickets.ts';

const ENDED_SHOWN = 10;

const timeOf = (ms: number) => new Date(ms).toISOString();

/** Who waits for one rig, in what order, and for how long. */
export class Line {
  readonly tickets: OpenTickets;
  /** The last few, newest first. */
  ended: Held[] = [];
  private readonly turnEndedAt = new Map<Ticket['owner'], number>();
  private readonly pace = new Pace();
  private lastJoinedAt = 0;

  constructor(planner: PlannerContext) {
    this.tickets = new OpenTickets(planner);
  }

  get running(): Held | undefined {
    return this.tickets.inState('running')[0];
  }

  /** A job that has been called keeps its turn. */
  get waiting(): Held[] {
    const [called] = this.tickets.inState('called');
    const serving = called ?? this.running;
    const turns = serving ? new Map(this.turnEndedAt).set(serving.owner, this.now()) : this.turnEndedAt;
    return [...(called ? [called] : []), ...inFairOrder(this.tickets.inState('waiting'), turns)];
  }

  knows(job: string): boolean {
    return !!this.tickets.get(job) || this.ended.some((ticket) => ticket.job === job);
  }

  /** Of the tickets that were stored before the planner started, in the order of their last changes. */
  recall(ticket: Held): void {
    this.tickets.remember(ticket);
    this.lastJoinedAt = Math.max(this.lastJoinedAt, Date.parse(ticket.queuedAt));
    this.learnFrom(ticket);
  }

  join(ticket: Omit<Held, 'state' | 'queuedAt'>): Promise<void> {
    const waiting = this.tickets.inState('waiting', 'called');
    const { rig, owner } = ticket;
    if (waiting.length >= MOST_WAITING) throw new Failure('too-many', `${MOST_WAITING} jobs wait for rig ${rig}.`);
    if (owner && waiting.filter((other) => other.owner === owner).length >= MOST_WAITING_OF_OWNER)
      throw new Failure(
        'too-many',
        `You have ${MOST_WAITING_OF_OWNER} jobs waiting for rig ${rig}, which is the most.`,
      );
    this.lastJoinedAt = this.now();
    return this.tickets.put({ ...ticket, state: 'waiting', queuedAt: timeOf(this.lastJoinedAt) });
  }

  /** Setting the table counts towards the time that a job takes, but not towards its limit. */
  begin(ticket: Held, { startedAt }: Job, turnBeganAt = Date.parse(startedAt)): Promise<void> {
    const endsBy = timeOf(Date.parse(startedAt) + 1000 * ticket.limitS);
    return this.tickets.put({
      ...ticket,
      state: 'running',
      startedAt: timeOf(turnBeganAt),
      endsBy,
      request: undefined,
    });
  }

  /** The owner goes to the back of the line, with all their jobs. */
  missTurn(ticket: Held): Promise<void> {
    this.turnEndedAt.set(ticket.owner, this.now());
    return this.tickets.put({ ...ticket, state: 'waiting', turnsMissed: (ticket.turnsMissed ?? 0) + 1 });
  }

  close(ticket: Held, { outcome, error }: Pick<Job, 'outcome' | 'error'>): Promise<void> {
    if (ticket.state === 'called') this.turnEndedAt.set(ticket.owner, this.now());
    const ended: Held = { ...ticket, state: 'ended', endedAt: timeOf(this.now()), outcome, error, request: undefined };
    this.learnFrom(ended);
    return this.tickets.put(ended);
  }

  /** `other` is a job that has the rig with no ticket. One that is overdue is taken to be nearly done. */
  forecast(other?: Pick<Ticket, 'game' | 'limitS' | 'startedAt'>): Pick<Queue, 'running' | 'waiting'> {
    const { running } = this;
    const busy = running ?? other;
    if (!busy) return { waiting: this.pace.forecast(this.waiting, 0) };
    const expectedMs = this.pace.expectedMs(busy);
    const leftMs = Math.max(expectedMs / 10, Date.parse(busy.startedAt!) + expectedMs - Date.now());
    return { running, waiting: this.pace.forecast(this.waiting, leftMs) };
  }

  private learnFrom(ticket: Held): void {
    const { owner, game, startedAt, endedAt } = ticket;
    if (endedAt) this.ended = [ticket, ...this.ended].slice(0, ENDED_SHOWN);
    if (!startedAt || !endedAt) return;
    this.turnEndedAt.set(owner, Date.parse(endedAt));
    this.pace.note(game, Math.max(0, Date.parse(endedAt) - Date.parse(startedAt)));
  }

  /** Later than any joining so far, even within one millisecond or after the clock was put back. */
  private now(): number {
    return Math.max(Date.now(), this.lastJoinedAt + 1);
  }
}
