import { jetstreamManager } from '@nats-io/jetstream';
import type { Job } from '../../../contracts/job.ts';
import { isAtLeast, type LogLine, type LogPage, type LogQuery } from '../../../contracts/logs.ts';
import type { Bus } from '../../runtime/bus.ts';
import { LOGS_STREAM } from '../../runtime/storage.ts';
import { readLogs } from './stream.ts';

/** One request looks no further back than this many lines; its reply says where to go on. */
const MOST_SEARCHED = 20_000;
/** Lines can be stored a moment after the entry that they tell of, and clocks differ. */
const SLACK_MS = 1000;

type JobSpan = Pick<Job, 'job' | 'rig' | 'state' | 'startedAt' | 'updatedAt'>;

export async function searchLogs(bus: Bus, query: LogQuery, job?: JobSpan): Promise<LogPage> {
  const text = query.text?.toLowerCase();
  const matches = (line: LogLine) =>
    isAtLeast(line.level, query.level) &&
    (!query.service || line.service === query.service) &&
    (!text || Object.values(line).some((value) => typeof value === 'string' && value.toLowerCase().includes(text)));
  const { lines, before } = job ? await duringJob(bus, job, query, matches) : await backwards(bus, query, matches);
  return lines.length > query.limit
    ? { lines: lines.slice(0, query.limit), before: lines[query.limit - 1]!.sequence }
    : { lines, before };
}

type Matches = (line: LogLine) => boolean;

async function duringJob(bus: Bus, job: JobSpan, { before = Infinity }: LogQuery, matches: Matches): Promise<LogPage> {
  const [start, last] = [Date.parse(job.startedAt), Date.parse(job.updatedAt)];
  const end = job.state === 'ended' || job.state === 'paused' ? last : Infinity;
  const lines: LogLine[] = [];
  for await (const line of readLogs(bus, { from: new Date(start - SLACK_MS).toISOString() })) {
    const time = Date.parse(line.time);
    if (time > end + SLACK_MS || line.sequence >= before) break;
    const isAbout = line.job ? line.job === job.job : (line.rig ?? job.rig) === job.rig && time >= start && time <= end;
    if (isAbout && matches(line)) lines.push(line);
  }
  return { lines: lines.reverse() };
}

/** A stream is read forwards only, so this takes ever longer stretches from its end. */
async function backwards(bus: Bus, { before = Infinity, limit }: LogQuery, matches: Matches): Promise<LogPage> {
  const { state } = await (await jetstreamManager(bus.nats, { checkAPI: false })).streams.info(LOGS_STREAM);
  const oldest = Math.max(1, state.first_seq);
  let end = Math.min(before, state.last_seq + 1);
  const lines: LogLine[] = [];
  const furthest = Math.max(oldest, end - MOST_SEARCHED);
  for (let stretch = limit; end > furthest && lines.length < limit; stretch *= 4) {
    const from = Math.max(furthest, end - stretch);
    const found: LogLine[] = [];
    for await (const line of readLogs(bus, { from })) {
      if (line.sequence >= end) break;
      if (matches(line)) found.push(line);
    }
    lines.push(...found.reverse());
    end = from;
  }
  return { lines, before: end > oldest ? end : undefined };
}
