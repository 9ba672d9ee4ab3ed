import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Failure } from '../../contracts/messages/failure.ts';
import { cacheDirectory } from './installation.ts';

/** Debian keeps games and daemons in folders that are often not on the PATH. */
export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/games', '/usr/sbin'];
  return [...folders, join(cacheDirectory(), 'bin')].map((folder) => join(folder, name)).find(existsSync);
}

export function requireProgram(name: string): string {
  const path = findProgram(name);
  if (path) return path;
  throw new Failure('missing-software', `${name} is not installed; run "tablehand setup" to install what is missing.`);
}

/** Where Linux allows it, the child ends with this process, even when this process is killed outright. */
export function spawnDependent(program: string, args: string[], options: SpawnOptions): ChildProcess {
  const setpriv = findProgram('setpriv');
  return setpriv ? spawn(setpriv, ['--pdeathsig', 'TERM', program, ...args], options) : spawn(program, args, options);
}

export const hasEnded = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null;

/** Resolves once the child is gone. With no grace it is killed outright. */
export async function endProcess(child: ChildProcess, graceMs = 10_000): Promise<void> {
  if (hasEnded(child)) return;
  const insist = setTimeout(() => child.kill('SIGKILL'), graceMs);
  if (graceMs > 0) child.kill('SIGTERM');
  await once(child, 'exit');
  clearTimeout(insist);
}
