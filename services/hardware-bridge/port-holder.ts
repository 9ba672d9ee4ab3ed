import { readdir, readFile, readlink, realpath } from 'node:fs/promises';

const orNothing = <T>(work: Promise<T>) => work.catch(() => undefined);

/**
 * Another program that has the port open, as "screen (process 812)". Many take no lock, and the two would steal each
 * other's answers. Linux shows only those of the same user, or all to root.
 */
export async function holderOf(path: string): Promise<string | undefined> {
  const port = await orNothing(realpath(path));
  // The program at the far end of a pseudo-terminal, such as Klipper, holds this end open too.
  if (!port || port.startsWith('/dev/pts/')) return undefined;
  for (const pid of (await orNothing(readdir('/proc'))) ?? []) {
    if (!/^\d+$/.test(pid) || Number(pid) === process.pid) continue;
    const descriptors = (await orNothing(readdir(`/proc/${pid}/fd`))) ?? [];
    const files = await Promise.all(descriptors.map((fd) => orNothing(readlink(`/proc/${pid}/fd/${fd}`))));
    if (files.includes(port)) return `${(await readFile(`/proc/${pid}/comm`, 'utf8')).trim()} (process ${pid})`;
  }
  return undefined;
}
