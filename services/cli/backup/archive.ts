import { createReadStream } from 'node:fs';
import { pipeline as pipe, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import {
  BACKUP_FORMAT,
  BACKUP_VERSION,
  BackupHeader,
  BackupRecord,
  entryChecker,
} from '../../../contracts/jobs/backup.ts';
import { Failure, messageOf, validate } from '../../../contracts/messages/failure.ts';
import { VERSION } from '../../../lib/system/installation.ts';

/** The largest upload, in base 64. */
const LONGEST_LINE_BYTES = 64 * 1024 * 1024;
const NEWLINE = 10;

export async function writeArchive(records: AsyncIterable<BackupRecord>, output: Writable): Promise<void> {
  const lineOf = (value: object) => `${JSON.stringify(value)}\n`;
  async function* lines() {
    yield lineOf({ format: BACKUP_FORMAT, version: BACKUP_VERSION, release: VERSION, madeAt: new Date() });
    let count = 0;
    for await (const record of records) {
      count++;
      yield lineOf(record);
    }
    yield lineOf({ kind: 'end', records: count });
  }
  await pipeline(lines, createGzip(), output);
}

/** Fails at the first fault, which may be the last line: go through it once before acting on it. */
export async function* readArchive(path: string): AsyncGenerator<BackupRecord> {
  let lines = 0;
  let isWhole = false;
  const check = entryChecker();
  try {
    for await (const line of linesOf(pipe(createReadStream(path), createGunzip(), () => undefined))) {
      if (lines++ === 0) {
        requireKnownFormat(JSON.parse(line));
        continue;
      }
      const record = validate(BackupRecord, JSON.parse(line), `Line ${lines} of the backup`, 'bad-input');
      if (record.kind === 'entry') check(record.envelope.job, record.envelope.data);
      isWhole = record.kind === 'end' && record.records === lines - 2;
      yield record;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('bad-input', `This is no backup, or a damaged one (${messageOf(error)}).`);
  }
  if (!isWhole) throw new Failure('bad-input', 'The backup is not whole: it was cut short, or lines were taken out.');
}

function requireKnownFormat(json: unknown): void {
  const header = BackupHeader.safeParse(json).data;
  if (!header) throw new Failure('bad-input', 'This is no backup of Tablehand.');
  if (header.version <= BACKUP_VERSION) return;
  throw new Failure(
    'unsupported',
    `The backup is of version ${header.version}; update Tablehand to ${header.release}.`,
  );
}

async function* linesOf(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let [parts, length]: [Buffer[], number] = [[], 0];
  for await (let chunk of bytes) {
    for (let end; (end = chunk.indexOf(NEWLINE)) >= 0; chunk = chunk.subarray(end + 1)) {
      yield Buffer.concat([...parts, chunk.subarray(0, end)]).toString();
      [parts, length] = [[], 0];
    }
    parts.push(chunk);
    if ((length += chunk.length) > LONGEST_LINE_BYTES)
      throw new Failure('too-large', 'A line of the backup is over 64 MB.');
  }
}
