import { z } from 'zod';
import { LOG_LEVELS, LogLevel, Name, Time } from '../messages/names.ts';
import { LogRecord } from './health.ts';

export const LogLine = LogRecord.extend({
  time: Time,
  sequence: z.int().describe("Its place in the broker's stream of logs."),
});
export type LogLine = z.infer<typeof LogLine>;

export const LogQuery = z.object({
  level: LogLevel.default('debug').describe('The lowest that is wanted.'),
  service: Name.optional(),
  job: Name.optional().describe("The job's own lines, and those of its time that name no other job or rig."),
  text: z.string().max(200).optional().describe('Anywhere in the line, in either case.'),
  before: z.coerce.number().int().positive().optional().describe('The `before` of the last reply, for older lines.'),
  limit: z.coerce.number().int().min(1).max(2000).default(200),
});
export type LogQuery = z.infer<typeof LogQuery>;

export const LogPage = z.object({
  lines: z.array(LogLine).describe('Newest first.'),
  before: z.int().optional().describe('Present if there may be older lines.'),
});
export type LogPage = z.infer<typeof LogPage>;

export const LogFile = z.object({ name: z.string(), bytes: z.int() });
export type LogFile = z.infer<typeof LogFile>;

export const isAtLeast = (level: LogLevel, lowest: LogLevel): boolean =>
  LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(lowest);
