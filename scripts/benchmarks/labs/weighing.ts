// How much memory a lab's processes take, and whether that grows.
import { readFileSync } from 'node:fs';
import { median, range } from '../../../lib/geometry/statistics.ts';
import type { Member } from './loose-lab.ts';

/** From the second quarter of a run to the last. */
const MOST_GROWTH = { share: 0.1, mb: 10 };

type Weights = Record<string, number>;

/** In megabytes, by service. Rss counts a page that processes share in each of them; Pss divides it among them. */
export function weigh(members: Member[], measure: 'Rss' | 'Pss' = 'Rss'): Weights {
  const weights: Weights = {};
  for (const { name, child } of members) {
    // Adding up the pages takes milliseconds, in which this process would time nothing else.
    const [file, field] = measure === 'Rss' ? ['status', 'VmRSS'] : ['smaps_rollup', 'Pss'];
    const [, kilobytes] = new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(
      readFileSync(`/proc/${child.pid}/${file}`, 'utf8'),
    )!;
    weights[name] = (weights[name] ?? 0) + Math.round(Number(kilobytes) / 1024);
  }
  return weights;
}

/** The median of each quarter of the samples. */
export function quartersOf(samples: Weights[]): Record<string, number[]> {
  const startOf = (quarter: number) => Math.round((quarter * samples.length) / 4);
  const quarters = range(4).map((quarter) => samples.slice(startOf(quarter), startOf(quarter + 1)));
  const mediansOf = (name: string) => quarters.map((quarter) => Math.round(median(quarter.map((all) => all[name]!))));
  return Object.fromEntries(Object.keys(samples[0] ?? {}).map((name) => [name, mediansOf(name)]));
}

export const growingIn = (quarters: Record<string, number[]>): string[] =>
  Object.entries(quarters)
    .filter(([, [, second, , last]]) => !(last! <= second! * (1 + MOST_GROWTH.share) + MOST_GROWTH.mb))
    .map(([name]) => name);
