// sharp's build has no HEVC decoder. The one in WebAssembly takes seconds and never gives memory back,
// so each picture gets a process of its own.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Failure, type Problem } from '../../contracts/failure.ts';
import { shippedFile } from './installation.ts';
import { oneAtATime } from './waiting.ts';

const DEADLINE_MS = 120_000;
const MOST_WAITING = 8;

const inTurn = oneAtATime();
let waiting = 0;
/** One picture is opened by each reader that tries it, and again for its overlay. */
const converted = new WeakMap<Buffer, Promise<Buffer>>();

export function jpegOf(heic: Buffer): Promise<Buffer> {
  const jpeg = converted.get(heic) ?? convertInTurn(heic);
  converted.set(heic, jpeg);
  return jpeg;
}

async function convertInTurn(heic: Buffer): Promise<Buffer> {
  if (waiting >= MOST_WAITING) throw new Failure('too-many', `${waiting} HEIC pictures are waiting; try later.`);
  waiting++;
  return inTurn(() => convert(heic)).finally(() => waiting--);
}

async function convert(heic: Buffer): Promise<Buffer> {
  const running = promisify(execFile)(
    process.execPath,
    [shippedFile('dist', 'services', 'runtime', 'heic-to-jpeg.js')],
    {
      encoding: 'buffer',
      maxBuffer: Infinity,
      timeout: DEADLINE_MS,
    },
  );
  // If it ends early, its status says why.
  running.child.stdin!.on('error', () => undefined).end(heic);
  const { stdout } = await running.catch(({ killed, signal }: { killed?: boolean; signal?: string }) => {
    if (killed) throw new Failure('timeout', `The HEIC picture was not decoded in ${DEADLINE_MS / 1000} s.`);
    throw new Failure('internal', `The HEIC decoder ${signal ? 'was killed; memory may be short' : 'cannot be run'}.`);
  });
  if (stdout[0] === 0xff) return stdout;
  const problem = JSON.parse(stdout.toString()) as Problem;
  throw problem.code === 'internal' ? new Error(problem.message) : Failure.from(problem);
}
