import { isFailure } from '../../contracts/failure.ts';
import { distance, rounded } from '../../contracts/geometry.ts';
import { DISTURBED_MM } from '../../contracts/simulation.ts';
import type { Pile, Stick } from '../../contracts/sticks/scene.ts';
import { distanceTo, lengthOf, meetingOf } from '../../contracts/sticks/segments.ts';
import { seededRandom } from '../../services/simulator/random.ts';
import { drawPile, type Look } from '../../services/simulator/sticks/draw.ts';
import { type Drop, type LyingStick, RigidPile } from '../../services/simulator/sticks/pile.ts';
import { truePile, type View, viewOf } from '../../services/simulator/sticks/view.ts';
import { planPile } from '../../services/solver/sticks/plan.ts';
import { loadOpenCv } from '../../services/vision/opencv.ts';
import { median, range } from '../../services/vision/statistics.ts';
import { readPile } from '../../services/vision/sticks/read.ts';

const PHOTOS = [
  { sticks: 6, widthPx: 3000, heightPx: 2000, limitMs: 500 },
  { sticks: 30, widthPx: 3000, heightPx: 2000, limitMs: 1500 },
  { sticks: 41, widthPx: 1600, heightPx: 1200, limitMs: Infinity },
];

interface Options {
  piles: number;
  firstSeed: number;
}

export const dropOf = (seed: number): Drop => (seed % 2 ? 'scattered' : 'bundle');

const deal = (sticks: number, seed: number) => RigidPile.deal(sticks, dropOf(seed), seed);

export const lookOf = (seed: number): Look => ({
  table: (['dark', 'light', 'wood'] as const)[seed % 3]!,
  paint: (['many', 'banded', 'two', 'one'] as const)[(seed >> 1) % 4]!,
  seed,
});

const unlessRefused = (error: unknown) => {
  if (!isFailure(error, 'unsure', 'unknown-game')) throw error;
  return undefined;
};

/** The further of the two ends' errors, as a share of the true length. */
const misplacement = (found: Stick, real: Stick) =>
  Math.min(
    Math.max(distance(found.a, real.a), distance(found.b, real.b)),
    Math.max(distance(found.a, real.b), distance(found.b, real.a)),
  ) / lengthOf(real);

/** A stick is found if both its ends are within 8 % of its length. Crossings count hidden ones too. */
export function compareWithTruth(seen: Pile, truth: Pile) {
  const found = new Map<number, number>();
  for (const real of truth.sticks) {
    const unclaimed = seen.sticks.filter(({ id }) => ![...found.values()].includes(id));
    const [nearest] = unclaimed.sort((one, other) => misplacement(one, real) - misplacement(other, real));
    if (nearest && misplacement(nearest, real) < 0.08) found.set(real.id, nearest.id);
  }
  const stickOf = (id: number) => truth.sticks.find((stick) => stick.id === id)!;
  const crossings = truth.crossings.filter(({ top, bottom }) => meetingOf(stickOf(top), stickOf(bottom)).apart === 0);
  const judged = crossings.filter((real) =>
    seen.crossings.some(({ top, bottom }) => top === found.get(real.top) && bottom === found.get(real.bottom)),
  );
  return {
    sticks: truth.sticks.length,
    found: found.size,
    extra: seen.sticks.length - found.size,
    crossings: crossings.length,
    judged: judged.length,
  };
}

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
    passed &&= median(times) < limitMs && totals.refused < piles / 2;
  }
  return { piles, ...figures, passed };
}

/** The stick to lift next; undefined if the chooser cannot tell, or would grip at nothing. */
type Chooser = (lying: LyingStick[], view: View) => number | undefined | Promise<number | undefined>;

export function leastCovered({ sticks, crossings }: Pile): Stick[] {
  const loads = sticks.map(({ id }) => crossings.filter(({ bottom }) => bottom === id).length);
  return sticks.filter((_, index) => loads[index] === Math.min(...loads));
}

/** Any of the sticks with the fewest on them. */
function baseline(seed: number) {
  const random = seededRandom(seed);
  return (lying: LyingStick[], view: View): number => {
    const lightest = leastCovered(truePile(lying, view));
    return lightest[Math.floor(random.next() * lightest.length)]!.id;
  };
}

const byGeometry: Chooser = (lying, view) => planPile(truePile(lying, view)).order[0];

const byCamera =
  (seed: number): Chooser =>
  async (lying, view) => {
    const seen = await readPile(await drawPile(lying, view, lookOf(seed))).catch(unlessRefused);
    if (!seen) return undefined;
    const { stick, grip } = planPile(seen).lifts[0]!;
    const meant = seen.sticks.find(({ id }) => id === stick)!;
    const inJaws = truePile(lying, view).sticks.filter((real) => distanceTo(real, grip) < real.widthPx);
    return inJaws.sort((one, other) => misplacement(meant, one) - misplacement(meant, other))[0]?.id;
  };

/** A turn without a choice counts as a disturbance, and the baseline makes it. */
async function clear(sticks: number, seed: number, choose: Chooser) {
  const pile = await deal(sticks, seed);
  const tally = { disturbing: 0, failed: 0 };
  while (pile.sticks.length > 0) {
    // Each picture takes in at least a square of 36 cm, so that the last stick does not fill it.
    const view = viewOf([...pile.sticks, { id: 0, a: [-180, -180, 0], b: [180, 180, 0] }], 1600, 1400);
    const chosen = await choose(pile.sticks, view);
    const movedMm = pile.lift(chosen ?? baseline(seed)(pile.sticks, view));
    if (chosen === undefined) tally.failed++;
    if (chosen === undefined || movedMm > DISTURBED_MM) tally.disturbing++;
  }
  pile.free();
  return tally;
}

export async function benchLifts({ piles, firstSeed, trueGeometry }: Options & { trueGeometry?: boolean }) {
  if (!trueGeometry) await loadOpenCv(console.error);
  const sizes = [6, 15, 30].map((sticks) => ({
    sticks,
    disturbingLifts: 0,
    failedLooks: 0,
    baselineDisturbingLifts: 0,
  }));
  for (const seed of range(piles, firstSeed)) {
    for (const size of sizes) {
      const ours = await clear(size.sticks, seed, trueGeometry ? byGeometry : byCamera(seed));
      const theirs = await clear(size.sticks, seed, baseline(seed));
      size.disturbingLifts += ours.disturbing;
      size.failedLooks += ours.failed;
      size.baselineDisturbingLifts += theirs.disturbing;
      console.error(
        `seed ${seed}, ${size.sticks} sticks: ${ours.disturbing} disturbing lifts; the baseline made ${theirs.disturbing}`,
      );
    }
  }
  const disturbingLifts = sizes.reduce((sum, size) => sum + size.disturbingLifts, 0);
  const baselineDisturbingLifts = sizes.reduce((sum, size) => sum + size.baselineDisturbingLifts, 0);
  const passed = disturbingLifts <= baselineDisturbingLifts / 2;
  return { piles: piles * sizes.length, sizes, disturbingLifts, baselineDisturbingLifts, passed };
}
