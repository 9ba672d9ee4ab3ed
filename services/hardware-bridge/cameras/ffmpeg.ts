// ffmpeg cuts every kind of stream into pictures. It keeps the latest in a file, so nothing here has to find their ends.
import { on } from 'node:events';
import { mkdtempSync, rmSync, watch } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { Failure } from '../../../contracts/messages/failure.ts';
import { findProgram, spawnDependent } from '../../../lib/system/programs.ts';
import { endOfProgram, MAX_PICTURE_BYTES } from './source.ts';
import type { Picture } from './stream.ts';

const LATEST = 'latest.jpg';
/** Memory, where there is such a folder: a Pi's card would wear out. */
const SCRATCH = process.platform === 'linux' ? '/dev/shm' : tmpdir();
const JPEG_START = Buffer.from([0xff, 0xd8, 0xff]);
const JPEG_END = Buffer.from([0xff, 0xd9]);

/** Else a stream that holds no JPEG would be gathered without end. */
const MEMORY_LIMIT = ['-max_alloc', String(2 * MAX_PICTURE_BYTES)];

export const COPY = ['-c:v', 'copy'];
export const ENCODE = ['-c:v', 'mjpeg', '-q:v', '3'];
/** JPEGs on standard input, with anything between them, such as the headers of a multipart stream. */
export const PIPED_JPEGS = ['-probesize', '32', '-f', 'mjpeg', '-i', 'pipe:0', ...COPY];

/** `args` name the input and the codec. Ends by throwing why ffmpeg ended, or the error of `stdin`. */
export async function* film(
  args: string[],
  signal: AbortSignal,
  stdin: Readable | string = '',
): AsyncGenerator<Picture> {
  const ffmpeg = findProgram('ffmpeg');
  if (!ffmpeg) throw new Failure('missing-software', 'This camera needs ffmpeg; install the package of that name.');
  const folder = mkdtempSync(join(SCRATCH, 'tablehand-camera-'));
  const output = ['-an', '-vsync', '0', '-f', 'image2', '-update', '1', '-atomic_writing', '1', LATEST];
  const watcher = watch(folder);
  const child = spawnDependent(ffmpeg, ['-nostdin', '-loglevel', 'error', ...MEMORY_LIMIT, ...args, ...output], {
    cwd: folder,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  let complaints = '';
  const end = (error: unknown) => watcher.emit('error', error);
  watcher.on('error', () => undefined);
  child.stderr!.on('data', (text: Buffer) => (complaints = (complaints + text.toString()).slice(-2000)));
  child.on('error', end).on('close', () => end(endOfProgram(complaints)));
  child.stdin!.on('error', () => undefined);
  const jpegs = typeof stdin === 'string' ? void child.stdin!.end(stdin) : stdin;
  jpegs
    ?.on('error', end)
    .on('end', () => end(new Error('its stream ended')))
    .pipe(child.stdin!);
  // At once, since this process may be about to end.
  function tidy() {
    watcher.close();
    jpegs?.destroy();
    child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  signal.addEventListener('abort', tidy);
  try {
    let lastAt = -Infinity;
    for await (const [, name] of on(watcher, 'change', { signal })) {
      if (name !== LATEST) continue;
      const beganAt = lastAt;
      lastAt = performance.now();
      yield { beganAt, jpeg: async () => trimmed(await readFile(join(folder, LATEST))) };
    }
  } finally {
    tidy();
  }
}

/** Without the padding of a webcam, or the headers of a stream. */
function trimmed(bytes: Buffer): Buffer {
  const [start, end] = [bytes.indexOf(JPEG_START), bytes.lastIndexOf(JPEG_END)];
  return start >= 0 && end > start ? bytes.subarray(start, end + JPEG_END.length) : bytes;
}
