import type { LogRecord } from '../../contracts/lab/health.ts';
import { LOG_LEVELS, type LogLevel } from '../../contracts/messages/names.ts';

export type Log = Record<LogLevel, (message: string, fields?: Record<string, unknown>) => void>;

export function createLog(service: string, lowest: LogLevel, write: (record: LogRecord) => void): Log {
  const methods = LOG_LEVELS.map((level, rank): [LogLevel, Log[LogLevel]] => [
    level,
    (message, fields) => {
      if (rank >= LOG_LEVELS.indexOf(lowest)) write({ level, service, message, ...fields });
    },
  ]);
  return Object.fromEntries(methods) as Log;
}
