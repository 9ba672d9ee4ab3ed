// Whole piles, cleared through the camera by the planner, and by a baseline that is given the true geometry.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../../../contracts/messages/failure.ts';
import type { CameraModel } from '../../../contracts/rig/camera-model.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { measureCamera } from '../../../services/cli/up/simulated-calibration.ts';
import { clearPile } from '../play/clear-pile.ts';
import { graspOf, robotLifter } from '../play/robot-lifter.ts';
import { advanceClearing, newClearing } from '../schemas/clearing.ts';
import { DISTURBED_MM, type PileTruth } from '../simulate/fields.ts';
import { RigidPile } from '../simulate/pile.ts';
import { trueTopView } from '../simulate/view.ts';
import { Grips } from '../think/grip.ts';
import { Arm, type Bench, BENCHES, pickerOf } from './clearing-rig.ts';
import { dropOf, leastCovered, lookOf } from './piles.ts';

interface Options {
  piles: number;
  firstSeed: number;
  sizes: string[];
  set: keyof typeof BENCHES;
  processes?: number;
  /** Only every so-manieth pile, as "index/processes". */
  share?: string;
  keep?: string;
}

/** In thicknesses. The baseline knows the heights, so it can stop its jaws just below a stick's axis. */
const TRUE_HEIGHT_DOUBT = 0.05;

const PILE_LIMIT_MS = 600_000;

type Played = Awaited<ReturnType<typeof playBoth>>;

const disturbing = (lifts: PileTruth['lifts']) => lifts.filter(({ movedMm }) => movedMm > DISTURBED_MM).length;
const byJaws = (lifts: PileTruth['lifts']) => lifts.filter(({ jawsMovedMm }) => jawsMovedMm > DISTURBED_MM).length;

/** Any stick with the fewest on it, gripped by the solver's rule with the true heights. */
function clearAsBaseline(pile: RigidPile, bench: Bench, seed: number): PileTruth['lifts'] {
  const { thicknessMm, jawsMm } = bench.set;
  const [arm, random] = [new Arm(pile, bench), seededRandom(seed)];
  for (let turns = 2 * pile.sticks.length; turns > 0 && pile.sticks.length > 0; turns--) {
    const lying = pile.sticks;
    const truth = trueTopView(lying, thicknessMm);
    const choices = leastCovered(truth);
    const stick = choices[Math.floor(random.next() * choices.length)]!;
    const heightOf = (id: number, share: number) => {
      const { a, b } = lying.find((each) => each.id === id)!;
      return (a[2] + share * (b[2] - a[2])) / thicknessMm - 0.5;
    };
    const { point, jawHeight } = new Grips(stick, truth.sticks, jawsMm).best(heightOf, () => TRUE_HEIGHT_DOUBT);
    arm.pick(graspOf(stick, { grip: point, jawHeight }));
  }
  return arm.gripper.lifts;
}

async function playBoth(sticks: number, seed: number, model: CameraModel, { set, keep }: Options) {
  const [bench, began] = [BENCHES[set], process.cpuUsage()];
  const pile = await RigidPile.deal(sticks, dropOf(seed), seed, bench.set);
  const twin = pile.copy();
  const baseline = clearAsBaseline(twin, bench, seed);

  const arm = new Arm(pile, bench);
  let [clearing, pictures] = [newClearing(), 0];
  const save = (jpeg: Buffer) => writeFileSync(join(keep!, `${sticks}-${seed}-${++pictures}.jpg`), jpeg);
  const outcome = await clearPile(robotLifter(pickerOf(arm, bench, model, lookOf(seed), keep ? save : undefined)), {
    clearing: () => clearing,
    record: (event) => Promise.resolve(void (clearing = advanceClearing(clearing, event))),
  }).catch(messageOf);

  const { lifts } = arm.gripper;
  const counts = {
    cleared: Number(outcome === 'cleared' && pile.sticks.length === 0),
    lifts: lifts.length,
    disturbingLifts: disturbing(lifts),
    byJaws: byJaws(lifts),
    reported: clearing.disturbances,
    baselineCleared: Number(twin.sticks.length === 0),
    baselineLifts: baseline.length,
    baselineDisturbingLifts: disturbing(baseline),
    baselineByJaws: byJaws(baseline),
  };
  const cpuSeconds = Math.round(process.cpuUsage(began).user / 1e6);
  console.error(`${sticks} sticks, seed ${seed}: ${JSON.stringify({ outcome, ...counts, cpuSeconds })}`);
  for (const each of [pile, twin]) each.free();
  return { sticks, drop: dropOf(seed), counts };
}

async function playShare(options: Options): Promise<Played[]> {
  const [index, processes] = (options.share ?? '0/1').split('/').map(Number) as [number, number];
  await loadOpenCv(console.error);
  if (options.keep) mkdirSync(options.keep, { recursive: true });
  const { camera, set } = BENCHES[options.set];
  const model = await measureCamera(camera, set.mat);
  const played = [];
  for (const [turn, seed] of range(options.piles, options.firstSeed).entries()) {
    // In pairs, so that each process gets both kinds of drop.
    for (const [size, sticks] of options.sizes.entries()) {
      if (((turn >> 1) + size) % processes === index) played.push(await playBoth(Number(sticks), seed, model, options));
    }
  }
  return played;
}

async function playAll(options: Options): Promise<Played[]> {
  const { processes = availableParallelism() } = options;
  if (processes === 1) return playShare(options);
  const shares = range(processes).map(async (index) => {
    const running = promisify(execFile)(
      process.execPath,
      [...process.argv.slice(1), '--json', `--share=${index}/${processes}`],
      { timeout: PILE_LIMIT_MS * options.piles * options.sizes.length },
    );
    running.child.stderr!.pipe(process.stderr);
    return (JSON.parse((await running).stdout) as { played: Played[] }).played;
  });
  return (await Promise.all(shares)).flat();
}

function totalOf(played: Played[]) {
  const total = { ...played[0]!.counts };
  for (const key of Object.keys(total) as (keyof typeof total)[]) {
    total[key] = played.reduce((sum, { counts }) => sum + counts[key], 0);
  }
  return { piles: played.length, ...total };
}

export async function benchClearing(options: Options) {
  if (options.share) return { played: await playShare(options) };
  const played = await playAll(options);
  const kindOf = ({ sticks, drop }: Played) => `${sticks} ${drop}`;
  const kinds = [...new Set(played.toSorted((a, b) => a.sticks - b.sticks).map(kindOf))];
  const total = totalOf(played);
  return {
    ...total,
    kinds: Object.fromEntries(kinds.map((kind) => [kind, totalOf(played.filter((each) => kindOf(each) === kind))])),
    passed: total.cleared === total.piles && total.disturbingLifts <= total.baselineDisturbingLifts / 2,
  };
}
