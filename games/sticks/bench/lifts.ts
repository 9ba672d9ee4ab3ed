import { seededRandom } from '../../../lib/geometry/random.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { misplacement } from '../rules/pairing.ts';
import { distanceTo } from '../rules/segments.ts';
import { readPile } from '../see/read.ts';
import { drawPile } from '../simulate/draw.ts';
import { DISTURBED_MM } from '../simulate/fields.ts';
import type { LyingStick } from '../simulate/pile.ts';
import { truePile, type View, viewOf } from '../simulate/view.ts';
import { planPile } from '../think/plan.ts';
import { deal, leastCovered, lookOf, type Options, unlessRefused } from './piles.ts';

/** The stick to lift next; undefined if the chooser cannot tell, or would grip at nothing. */
type Chooser = (lying: LyingStick[], view: View) => number | undefined | Promise<number | undefined>;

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
