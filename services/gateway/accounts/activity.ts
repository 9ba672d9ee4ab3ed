// Who did what. Its subjects lie outside `tablehand.>`, where a monitor could listen.
import { DiscardPolicy, jetstream, jetstreamManager } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { Name } from '../../../contracts/messages/names.ts';
import { Act } from '../../../contracts/people/accounts.ts';
import type { Bus } from '../../../lib/bus/bus.ts';

const STREAM = 'TABLEHAND_ACTIVITY';
/** For each person, so that nobody can push another's acts out. */
export const MOST_KEPT = 2000;
export const DAYS_KEPT = 180;
const MOST_SHOWN = 500;
/** A program may ask the same many times a second, and each note waits for the disk. */
const REPEAT_MS = 10_000;
const MOST_REFUSALS_AT_ONCE = 20;

const subjectFor = (user = '*') => `tablehand-activity.${user}`;

/** The rig, job and account that the first of these objects to have one names. */
export function namedIn(...sources: unknown[]): Pick<Act, 'rig' | 'job' | 'account'> {
  const find = (key: string) =>
    sources.map((source) => Name.safeParse((source as Record<string, unknown>)?.[key]).data).find(Boolean);
  return { rig: find('rig'), job: find('job'), account: find('account') };
}

export class Activity {
  private readonly recent = new Map<string, { since: number; acts: Set<string>; refusals: number }>();

  private constructor(private readonly bus: Bus) {}

  static async open(bus: Bus): Promise<Activity> {
    const { streams } = await jetstreamManager(bus.nats);
    const limits = { max_msgs_per_subject: MOST_KEPT, max_age: nanos(DAYS_KEPT * 86_400_000) };
    await streams.add({ name: STREAM, subjects: [subjectFor()], discard: DiscardPolicy.Old, ...limits });
    return new Activity(bus);
  }

  note(act: Omit<Act, 'time'>): void {
    const [now, key] = [Date.now(), JSON.stringify(act)];
    let recent = this.recent.get(act.user);
    if (!recent || now - recent.since > REPEAT_MS)
      this.recent.set(act.user, (recent = { since: now, acts: new Set(), refusals: 0 }));
    if (recent.acts.has(key) || (act.refusal && ++recent.refusals > MOST_REFUSALS_AT_ONCE)) return;
    recent.acts.add(key);
    const { nats } = this.bus;
    if (!nats.isClosed()) nats.publish(subjectFor(act.user), JSON.stringify({ time: new Date(now), ...act }));
  }

  async list(user?: string): Promise<Act[]> {
    const { nats } = this.bus;
    const { streams } = await jetstreamManager(nats, { checkAPI: false });
    const last = await streams.getMessage(STREAM, { last_by_subj: subjectFor(user) });
    if (!last) return [];
    const consumer = await jetstream(nats).consumers.get(STREAM, {
      filter_subjects: subjectFor(user),
      inactive_threshold: 10_000,
      ...(!user && { opt_start_seq: Math.max(1, last.seq - MOST_SHOWN + 1) }),
    });
    const acts: Act[] = [];
    for await (const message of await consumer.fetch({ max_messages: MOST_KEPT, expires: 3000 })) {
      acts.push(Act.parse(message.json()));
      if (message.seq >= last.seq) break;
    }
    return acts.reverse().slice(0, user ? MOST_KEPT : MOST_SHOWN);
  }

  async forget(user: string): Promise<void> {
    const { streams } = await jetstreamManager(this.bus.nats, { checkAPI: false });
    await streams.purge(STREAM, { filter: subjectFor(user) });
  }
}
