import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { requireProgram } from './programs.ts';

/**
 * Nothing, if another process keeps the folder for all of `waitS`. The lock is the kernel's, and lasts until every
 * process that has the handle has closed it or died, so a crash leaves none behind.
 */
export async function lockFolder(path: string, waitS: number): Promise<FileHandle | undefined> {
  const program = requireProgram('flock');
  await mkdir(path, { recursive: true });
  const folder = await open(path);
  const flock = spawn(program, ['-w', `${waitS}`, '3'], { stdio: ['ignore', 'ignore', 'inherit', folder.fd] });
  const [status] = (await once(flock, 'exit')) as [number | null];
  if (status === 0) return folder;
  await folder.close();
  return undefined;
}
