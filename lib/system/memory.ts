// A lab shares a small computer with a print server, so what its work took must go back once that is over.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const CHECK_MS = 10_000;
/** Of one core. A process that uses less has nothing under way that a few milliseconds would delay. */
const IDLE_SHARE = 0.03;

/** glibc keeps freed pages that lie between used ones, until it is told to return them. Others have no such call. */
export function returnFreedMemoryWhileIdle(): void {
  let trim: ((keptBytes: number) => unknown) | undefined;
  let before = process.cpuUsage();
  async function check() {
    const { user, system } = process.cpuUsage(before);
    before = process.cpuUsage();
    if ((user + system) / 1000 > IDLE_SHARE * CHECK_MS) return;
    trim ??= (await import('koffi')).default.load('libc.so.6').func('int malloc_trim(size_t)');
    trim(0);
  }
  const timer: NodeJS.Timeout = setInterval(() => void check().catch(() => clearInterval(timer)), CHECK_MS).unref();
}

/** For native objects that have been let go: the collector does not know their size, and would be in no hurry. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}

/** The function that it gives collects garbage once the process has grown by so much since its lowest, or the last time. */
export function collectingOnGrowth(slackBytes: number): () => void {
  let lowest = Infinity;
  return () => {
    const now = process.memoryUsage.rss();
    lowest = Math.min(lowest, now);
    if (now < lowest + slackBytes) return;
    collectGarbage();
    lowest = now;
  };
}
