import type { Job } from '../../../contracts/jobs/job.ts';
import { isAtLeast, type LogLine, type LogPage, type LogQuery } from '../../../contracts/lab/logs.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { readLogFiles } from './files.ts';
import { readLogs, stateOfLogs } from './stream.ts';

/** One request looks no further back than this many lines; its reply says where to go on. */
const MOST_SEARCHED = 20_000;
/** Lines can be stored a moment after the entry that they tell of, and clocks differ. */
const SLACK_MS = 1000;

type JobSpan = Pick<Job, 'job' | 'rig' | 'state' | 'startedAt' | 'updatedAt'>;

/** The broker has the lines since it started, as far as they fit its memory. Older ones come from the daily files. */
export async function searchLogs(bus: Bus, query: LogQuery, job?: JobSpan, folder?: string): Promise<LogPage> {
  const text = query.text?.toLowerCase();
  const matches = (line: LogLine) =>
    isAtLeast(line.level, query.level) &&
    (!query.service || line.service === query.service) &&
    (!text || Object.values(line).some((value) => typeof value === 'string' && value.toLowerCase().includes(text)));
  const state = await stateOfLogs(bus);
  const source = { bus, folder, oldest: Math.max(1, state.first_seq), newest: state.last_seq };
  const { lines, before } = await (job ? duringJob(source, job, query, matches) : backwards(source, query, matches));
  return lines.length > query.limit
    ? { lines: lines.slice(0, query.limit), before: lines[query.limit - 1]!.sequence }
    : { lines, before };
}

type Matches = (line: LogLine) => boolean;

interface Source {
  bus: Bus;
  folder?: string;
  /** The places of the first and the last line that the broker has. */
  oldest: number;
  newest: number;
}

async function duringJob(
  { bus, folder, oldest }: Source,
  job: JobSpan,
  { before = Infinity }: LogQuery,
  matches: Matches,
): Promise<LogPage> {
  const [start, last] = [Date.parse(job.startedAt), Date.parse(job.updatedAt)];
  const end = job.state === 'ended' || job.state === 'paused' ? last : Infinity;
  const from = new Date(start - SLACK_MS).toISOString();
  const to = end === Infinity ? undefined : new Date(end + SLACK_MS).toISOString();
  const isWanted = (line: LogLine, time = Date.parse(line.time)) =>
    (line.job ? line.job === job.job : (line.rig ?? job.rig) === job.rig && time >= start && time <= end) &&
    matches(line);

  const lines: LogLine[] = [];
  for await (const line of readLogs(bus, { from })) {
    if ((to && line.time > to) || line.sequence >= before) break;
    if (isWanted(line)) lines.push(line);
  }
  lines.reverse();
  for await (const line of folder ? readLogFiles(folder, from, to) : []) {
    if (line.time < from) break;
    if (line.sequence < Math.min(before, oldest) && isWanted(line)) lines.push(line);
  }
  return { lines };
}

/** A stream is read forwards only, so this takes ever longer stretches from its end. */
async function backwards(
  { bus, folder, oldest, newest }: Source,
  { before = Infinity, limit }: LogQuery,
  matches: Matches,
): Promise<LogPage> {
  let end = Math.min(before, newest + 1);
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
  if (end > oldest) return { lines, before: end };

  let searched = 0;
  for await (const line of folder ? readLogFiles(folder) : []) {
    if (line.sequence >= end) continue;
    if (lines.length >= limit || searched++ === MOST_SEARCHED) return { lines, before: line.sequence + 1 };
    if (matches(line)) lines.push(line);
  }
  return { lines };
}
