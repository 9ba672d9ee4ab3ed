import { rounded } from '../../../contracts/messages/geometry.ts';
import { median, range } from '../../../lib/geometry/statistics.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { readPile } from '../see/read.ts';
import { drawPile } from '../simulate/draw.ts';
import { truePile, viewOf } from '../simulate/view.ts';
import { planPile } from '../think/plan.ts';
import { compareWithTruth, deal, lookOf, type Options, unlessRefused } from './piles.ts';

const PHOTOS = [
  { sticks: 6, widthPx: 3000, heightPx: 2000, limitMs: 500 },
  { sticks: 30, widthPx: 3000, heightPx: 2000, limitMs: 1500 },
  { sticks: 41, widthPx: 1600, heightPx: 1200, limitMs: Infinity },
];
/** As shares of the true sticks and crossings. */
const TARGET = { found: 0.95, extra: 0.02, judged: 0.9 };

export async function benchSticks({ piles, firstSeed }: Options) {
  await loadOpenCv(console.error);
  const figures: Record<string, object> = {};
  let passed = true;
  for (const { sticks, widthPx, heightPx, limitMs } of PHOTOS) {
    const totals = { refused: 0, sticks: 0, found: 0, extra: 0, crossings: 0, judged: 0 };
    const times: number[] = [];
    const cpuTimes: number[] = [];
    for (const seed of range(piles, firstSeed)) {
      const pile = await deal(sticks, seed);
      const lying = pile.sticks;
      pile.free();
      const view = viewOf(lying, widthPx, heightPx);
      const photo = await drawPile(lying, view, lookOf(seed));

      const [began, cpu] = [performance.now(), process.cpuUsage()];
      const seen = await readPile(photo).catch(unlessRefused);
      if (seen) planPile(seen);
      times.push(performance.now() - began);
      const { user, system } = process.cpuUsage(cpu);
      cpuTimes.push((user + system) / 1000);

      const counts = {
        refused: seen ? 0 : 1,
        ...compareWithTruth(seen ?? { sticks: [], crossings: [] }, truePile(lying, view)),
      };
      for (const key of Object.keys(totals) as (keyof typeof totals)[]) totals[key] += counts[key];
      console.error(`seed ${seed}: ${JSON.stringify(counts)}`);
    }
    figures[`of${sticks}`] = {
      ...totals,
      medianMs: rounded(median(times), 0),
      medianCpuMs: rounded(median(cpuTimes), 0),
    };
    const isAccurate =
      totals.found >= TARGET.found * totals.sticks &&
      totals.extra <= TARGET.extra * totals.sticks &&
      totals.judged >= TARGET.judged * totals.crossings;
    passed &&= median(times) < limitMs && isAccurate;
  }
  return { piles, ...figures, passed };
}
