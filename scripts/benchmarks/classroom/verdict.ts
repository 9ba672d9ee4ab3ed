// What is held against a classroom's run, from its journals and tickets and from what the programs were asked.
import type { Ticket } from '../../../contracts/jobs/queue.ts';
import type { Habit } from './program.ts';

/** For the motion under way, and for a broker that is being restarted. */
const LIMIT_GRACE_MS = 30_000;

export interface Entry {
  job: string;
  rig: string;
  time: string;
  event: { type: string; owner?: string; label?: string; point?: string; by?: string; ms?: number };
}

export interface Pupil {
  name: string;
  habit: Habit;
  asked: { job: string; move?: string }[];
}

export interface Run {
  /** As the lab acknowledged them. */
  queued: Ticket[];
  /** As they stand at the end. */
  tickets: Ticket[];
  journal: Entry[];
  students: Pupil[];
}

const isSound = ({ habit }: Pick<Pupil, 'habit'>): boolean => habit === 'plays' || habit === 'meddles';

export function violationsIn(run: Run): string[] {
  const { queued, journal, students } = run;
  const strays = journal.filter(
    ({ job, event }) => event.type === 'queued' && !queued.some((each) => each.job === job),
  );
  const misdirected = students.flatMap(({ name, asked }) =>
    asked
      .filter(({ job }) => queued.find((each) => each.job === job)?.owner !== name)
      .map(({ job }) => `${name}'s program was asked about ${job}.`),
  );
  return [
    ...queued.flatMap((ticket) => faultOfJob(run, ticket) ?? []),
    ...strays.map(({ job, event }) => `${event.label} was run twice, the second time as ${job}.`),
    ...misdirected,
    ...overlapsIn(journal),
    ...unfairnessIn(run.tickets),
  ];
}

function faultOfJob({ tickets, journal, students }: Run, { job, owner }: Ticket): string | undefined {
  const ticket = tickets.find((each) => each.job === job);
  const entries = journal.filter((entry) => entry.job === job);
  const ofType = (wanted: string) => entries.map(({ event }) => event).filter(({ type }) => type === wanted);
  const student = students.find(({ name }) => name === owner)!;
  const placed = ofType('moved').filter(({ by }) => by === 'robot').length;

  if (!ticket) return `${job} was lost.`;
  const ending = `${ticket.outcome}: ${ticket.error?.message}`;
  if (ticket.state !== 'ended') return `${job} is still ${ticket.state}.`;
  if (ticket.error?.code === 'cancelled' || ofType('resigned').length > 0) return `${job} was ended by another.`;
  if (entries.length === 0) return `${job} never ran, and ended ${ending}`;
  if (ofType('queued').length > 1 || ofType('ended').length > 1 || placed > 1) return `${job} was run twice.`;
  if (entries.at(-1)!.event.type !== 'ended') return `The journal of ${job} does not close with its end.`;
  if (ofType('queued')[0]?.owner !== owner) return `${job} has changed its owner.`;
  if (Date.parse(entries.at(-1)!.time) > Date.parse(ticket.endsBy!) + LIMIT_GRACE_MS)
    return `${job} outlasted its limit.`;
  const isOwn = ({ point }: Entry['event']) => student.asked.some((each) => each.job === job && each.move === point);
  if (!ofType('program-chose').every(isOwn)) return `${job} played a move that its program did not give.`;
  if (isSound(student)) return ticket.outcome === 'won' ? undefined : `${job} had a sound program, and ended ${ending}`;
  if (placed + ofType('program-chose').length > 0) return `${job} played for a program that ${student.habit}.`;
  return ticket.error?.code === 'time-limit' ? undefined : `${job} should have met its limit, and ended ${ending}`;
}

function overlapsIn(journal: Entry[]): string[] {
  const holders = new Map<string, string | undefined>();
  return journal.flatMap(({ rig, job, event: { type } }) => {
    const holder = holders.get(rig);
    holders.set(rig, type === 'ended' ? undefined : job);
    return holder && holder !== job ? `${job} and ${holder} had rig ${rig} at once.` : [];
  });
}

/** While an owner waits for a turn, no other owner has two. */
function unfairnessIn(tickets: Ticket[]): string[] {
  const started = tickets.filter(({ startedAt }) => startedAt).sort((a, b) => a.startedAt!.localeCompare(b.startedAt!));
  return started.flatMap(({ job, rig, owner, queuedAt }, at) => {
    const before = started.slice(0, at).filter((other) => other.rig === rig && other.startedAt! > queuedAt);
    const owners = before.slice(before.findLastIndex((other) => other.owner === owner) + 1).map((other) => other.owner);
    return new Set(owners).size < owners.length ? `Another owner had two turns while ${job} waited.` : [];
  });
}
