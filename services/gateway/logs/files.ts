import { appendFile, type FileHandle, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type LogFile, LogLine } from '../../../contracts/lab/logs.ts';
import { messageOf } from '../../../contracts/messages/failure.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import type { Log } from '../../../lib/service/log.ts';
import { lockFolder } from '../../../lib/system/folder-lock.ts';
import { repeatUntilAborted } from '../../../lib/work/waiting.ts';
import { readLogs } from './stream.ts';

/** Names sort by age. Nothing else in the folder is touched. */
const FILE_NAME = /^tablehand-(\d{4}-\d\d-\d\d)(?:_(\d{4}))?\.jsonl$/;
/** A busy day is split into parts, so that the oldest lines can go without the newest. */
const PARTS = 10;
/** Reading a file must not hold up a stop. */
const LINES_AT_ONCE = 1000;
const RETRY_MS = 2000;
const DAY_MS = 86_400_000;

export interface Keeping {
  folder: string;
  days: number;
  bytes: number;
}

/** Oldest first. */
export async function listLogFiles(folder: string): Promise<LogFile[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => FILE_NAME.test(name)).sort();
  const sizes = await Promise.all(names.map((name) => stat(join(folder, name)).catch(() => undefined)));
  return names.flatMap((name, at) => (sizes[at] ? { name, bytes: sizes[at].size } : []));
}

/** The lines of the files, newest first, from the days that lie between two times. */
export async function* readLogFiles(folder: string, from = '0', to = '9'): AsyncGenerator<LogLine> {
  for (const { name } of (await listLogFiles(folder)).reverse()) {
    const day = FILE_NAME.exec(name)![1]!;
    if (day < from.slice(0, 10) || day > to.slice(0, 10)) continue;
    // It may have been dropped for space meanwhile.
    const texts = (await readFile(join(folder, name), 'utf8').catch(() => '')).split('\n').reverse();
    for (const [at, text] of texts.entries()) {
      if (at % LINES_AT_ONCE === 0) await setImmediate();
      const line = lineIn(text);
      if (line) yield line;
    }
  }
}

/** Copies the broker's log to daily files until the signal fires. It goes on from their last line, so none is lost. */
export function keepLogFiles(bus: Bus, log: Log, keeping: Keeping, signal: AbortSignal): Promise<void> {
  let complaint: string | undefined;
  return repeatUntilAborted(RETRY_MS, signal, async () => {
    const connection = new AbortController();
    const end = () => connection.abort();
    bus.once('disconnect', end);
    signal.addEventListener('abort', end);
    let lock: FileHandle | undefined;
    try {
      // A second gateway on this folder would write every line again, so it stands by.
      lock = bus.connected ? await lockFolder(keeping.folder, 0) : undefined;
      if (!lock) return;
      const { files, last } = await DailyFiles.open(keeping);
      for await (const line of readLogs(bus, { from: last?.time, followUntil: connection.signal })) {
        // A new broker counts from its clock, which may have been set back, so the sequence alone does not tell.
        if (last && line.time <= last.time && line.sequence <= last.sequence) continue;
        await files.append(line);
        complaint = undefined;
      }
    } catch (error) {
      const message = `The log files cannot be written (${messageOf(error)}).`;
      if (message !== complaint && bus.connected) log.warning((complaint = message));
    } finally {
      await lock?.close();
      bus.off('disconnect', end);
      signal.removeEventListener('abort', end);
    }
  });
}

export class DailyFiles {
  private constructor(
    private readonly keeping: Keeping,
    private newest: LogFile | undefined,
  ) {}

  static async open(keeping: Keeping): Promise<{ files: DailyFiles; last?: LogLine }> {
    await mkdir(keeping.folder, { recursive: true });
    const newest = (await listLogFiles(keeping.folder)).findLast(({ bytes }) => bytes > 0);
    const files = new DailyFiles(keeping, newest);
    await files.prune();
    if (!newest) return { files };
    const path = join(keeping.folder, newest.name);
    const lines = (await readFile(path, 'utf8')).split('\n');
    if (lines.at(-1) !== '') await appendFile(path, '\n'); // A crash has cut the last line short.
    return { files, last: lineIn(lines.findLast(lineIn) ?? '') };
  }

  async append(line: LogLine): Promise<void> {
    const text = `${JSON.stringify(line)}\n`;
    const bytes = Buffer.byteLength(text);
    const [, day = '', part = '1'] = FILE_NAME.exec(this.newest?.name ?? '') ?? [];
    const today = line.time.slice(0, 10);
    if (today > day || this.newest!.bytes + bytes > this.keeping.bytes / PARTS) {
      const name = today > day ? today : `${day}_${String(Number(part) + 1).padStart(4, '0')}`;
      this.newest = { name: `tablehand-${name}.jsonl`, bytes: 0 };
      await this.prune();
    }
    await appendFile(join(this.keeping.folder, this.newest!.name), text);
    this.newest!.bytes += bytes;
  }

  /** Leaves room for the newest file to fill up. */
  private async prune(): Promise<void> {
    const { folder, days, bytes } = this.keeping;
    const firstDay = new Date(Date.now() - (days - 1) * DAY_MS).toISOString().slice(0, 10);
    let room = bytes - bytes / PARTS;
    for (const file of (await listLogFiles(folder)).reverse()) {
      if (file.name === this.newest?.name) continue;
      room -= file.bytes;
      if (room < 0 || FILE_NAME.exec(file.name)![1]! < firstDay) await rm(join(folder, file.name), { force: true });
    }
  }
}

function lineIn(text: string): LogLine | undefined {
  try {
    return LogLine.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
