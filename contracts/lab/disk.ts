// The room that jobs take, in a person's words. Free of zod, for the console.
import { count } from '../jobs/narration.ts';
import type { Pruning } from '../jobs/prune.ts';
import type { Disk } from './health.ts';

export function narrateBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

export function narrateDisk({ state, freeBytes, reserveBytes }: Disk): string {
  const free = `The disk that holds the jobs has ${narrateBytes(freeBytes)} free`;
  if (state === 'ok') return `${free}.`;
  const refusal = state === 'low' ? 'will be refused' : 'are refused';
  return `${free}, and new jobs ${refusal} below ${narrateBytes(reserveBytes)}; make room, or delete old jobs.`;
}

/** Such as "3 jobs and 41 pictures (9 MB)". */
export function narratePruning({ jobs, picturesOnly }: Pick<Pruning, 'jobs' | 'picturesOnly'>): string {
  const total = (of: 'pictures' | 'bytes') => jobs.reduce((sum, job) => sum + job[of], 0);
  const [whole, pictures] = [count(jobs.length, 'job'), count(total('pictures'), 'picture')];
  return `${picturesOnly ? `${pictures} of ${whole}` : `${whole} and ${pictures}`} (${narrateBytes(total('bytes'))})`;
}
