// Some pictures take seconds and hundreds of megabytes to decode, and HEIC's decoder never gives memory back. Each is
// turned into a plain JPEG once, by a process of its own, one at a time.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Failure, type Problem } from '../../contracts/messages/failure.ts';
import { shippedFile } from '../system/installation.ts';
import { Lane } from '../work/lane.ts';

const DEADLINE_MS = 120_000;
const MOST_WAITING = 8;

const lane = new Lane(1, 0);
/** One picture is opened by each reader that tries it, and again for its overlay. */
const converted = new WeakMap<Buffer, Promise<Buffer>>();

export function plainJpegOf(bytes: Buffer, signal?: AbortSignal): Promise<Buffer> {
  const known = converted.get(bytes);
  if (known) return known;
  if (lane.size >= MOST_WAITING) throw new Failure('too-many', `${lane.size} large pictures are waiting; try later.`);
  const jpeg = lane.run(() => convert(bytes, signal), { signal });
  converted.set(bytes, jpeg);
  return jpeg;
}

async function convert(bytes: Buffer, signal?: AbortSignal): Promise<Buffer> {
  const running = promisify(execFile)(process.execPath, [shippedFile('dist', 'lib', 'decoding', 'to-jpeg.js')], {
    encoding: 'buffer',
    maxBuffer: Infinity,
    timeout: DEADLINE_MS,
    signal,
  });
  // If it ends early, its status says why.
  running.child.stdin!.on('error', () => undefined).end(bytes);
  const { stdout } = await running.catch((ended: { killed?: boolean; signal?: string }) => {
    signal?.throwIfAborted();
    if (ended.killed) throw new Failure('timeout', `The picture was not decoded in ${DEADLINE_MS / 1000} s.`);
    throw new Failure('internal', `The decoder ${ended.signal ? 'was killed; memory may be short' : 'cannot be run'}.`);
  });
  if (stdout[0] === 0xff) return stdout;
  const problem = JSON.parse(stdout.toString()) as Problem;
  throw problem.code === 'internal' ? new Error(problem.message) : Failure.from(problem);
}
