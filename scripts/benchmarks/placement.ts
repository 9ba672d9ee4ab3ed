import { distance, type Point, rounded } from '../../contracts/messages/geometry.ts';
import type { Positioning } from '../../contracts/rig/rig.ts';
import {
  dealTable,
  describeRig,
  homeRig,
  inspectWorld,
  jogRig,
  locatePixels,
  placeTool,
} from '../../contracts/subjects/index.ts';
import type { Bus } from '../../lib/bus/bus.ts';
import { seededRandom } from '../../lib/geometry/random.ts';
import { mean, median, quantile, range } from '../../lib/geometry/statistics.ts';
import { flagOf, readSettings } from '../../lib/service/settings.ts';
import { pixelShowing } from '../../lib/simulation/camera/mounting.ts';
import { SimulatorSettings } from '../../lib/simulation/settings.ts';
import { calibrate } from './labs/calibrate.ts';
import { withLab, withProfile } from './labs/private-lab.ts';

const RIG = { rig: 'sim' };
const WORN_RIG = {
  simCameraResolution: '1280x720',
  simCameraHeightMm: 360,
  simCameraTiltDeg: 15,
  simBacklashMm: 0.5,
  simLostSteps: 0.01,
  simSpeed: 100,
};
const TARGETS_MM = [25, 195] as const;
/** As a job does, the planner looks at the table again now and then. */
const TARGETS_PER_LOOK = 20;

interface Landing {
  errorMm: number;
  rounds: number;
}

export async function benchPlacement({ placements, firstSeed }: { placements: number; firstSeed: number }) {
  const beds: Awaited<ReturnType<typeof onBed>>[] = [];
  for (const [index, bed] of (['still', 'moving'] as const).entries()) {
    beds.push(await onBed(bed, Math.floor((placements + 1 - index) / 2), firstSeed + index));
  }
  const closed = beds.flatMap((bed) => bed.closed);
  const halves = [0, 1].map((half) =>
    beds.flatMap(({ closed: all }) => all.filter((_, at) => Number(at >= all.length / 2) === half)),
  );
  const [earlyMm, lateMm] = halves.map((half) => summarise(half).meanErrorMm) as Point;
  const collisions = beds.reduce((sum, bed) => sum + bed.collisions, 0);
  const figures = { ...summarise(closed), medianRounds: median(closed.map(({ rounds }) => rounds)) };
  return {
    placements: closed.length,
    ...figures,
    mostRounds: Math.max(...closed.map(({ rounds }) => rounds)),
    firstHalfMeanErrorMm: earlyMm,
    secondHalfMeanErrorMm: lateMm,
    collisions,
    beds: beds.map(({ bed, residualMm, closed: own }) => ({ bed, residualMm, ...summarise(own) })),
    openLoop: summarise(beds.flatMap((bed) => bed.open)),
    passed: figures.withinHalfMm >= 0.95 && figures.medianRounds <= 2 && collisions === 0 && lateMm < earlyMm + 0.1,
  };
}

function summarise(landings: Landing[]) {
  const errors = landings.map(({ errorMm }) => errorMm);
  return {
    withinHalfMm: rounded(errors.filter((mm) => mm <= 0.5).length / errors.length, 3),
    meanErrorMm: rounded(mean(errors), 2),
    p95ErrorMm: rounded(quantile(errors, 0.95), 2),
    worstErrorMm: rounded(Math.max(...errors), 2),
  };
}

async function onBed(bed: 'still' | 'moving', count: number, seed: number) {
  const chosen = { ...WORN_RIG, simBed: bed };
  const settings = readSettings(SimulatorSettings, chosen, {});
  const flags = Object.entries(chosen).map(([key, value]) => `${flagOf(key)}=${value}`);
  async function measure(bus: Bus) {
    const random = seededRandom(seed);
    await bus.call(dealTable, RIG, { game: 'unruly', seed });
    const { residualMm, slip, backlashMm } = await calibrate(bus, RIG.rig, seed);
    console.error(`On the ${bed} bed: ${JSON.stringify({ residualMm, slip, backlashMm })}`);

    const targets = range(count).map((): Point => [random.between(...TARGETS_MM), random.between(...TARGETS_MM)]);
    const closed: Landing[] = [];
    for (let first = 0; first < count; first += TARGETS_PER_LOOK) {
      closed.push(...(await placeAll(bus, settings, targets.slice(first, first + TARGETS_PER_LOOK), 'auto')));
      console.error(`  ${closed.length} placed: ${JSON.stringify(summarise(closed))}`);
    }
    const { collisions } = await bus.call(inspectWorld, RIG, {});
    await bus.call(homeRig, RIG, RIG);
    const open = await placeAll(bus, settings, targets, 'open-loop');
    return { bed, residualMm, closed, open, collisions: collisions.length };
  }
  return withProfile(`simulator-${bed}-bed`, { calibration: undefined }, (path) =>
    withLab([...flags, `--profile=${path}`], measure),
  );
}

/** The planner is told only the pixel at which each target appears. */
async function placeAll(bus: Bus, settings: SimulatorSettings, targets: Point[], positioning: Positioning) {
  const tip = async () => (await bus.call(inspectWorld, RIG, {})).head;
  await bus.call(jogRig, RIG, { ...RIG, to: (await bus.call(describeRig, RIG, {})).geometry!.look });
  const parked = await tip();
  const pixels = targets.map((target) => pixelShowing(settings, target, parked));
  const { points } = await bus.call(locatePixels, RIG, { ...RIG, pixels });

  const landings: Landing[] = [];
  for (const [index, at] of points.entries()) {
    const { rounds } = await bus.call(placeTool, RIG, { ...RIG, at, touch: true, positioning });
    const { xMm, yMm } = await tip();
    landings.push({ rounds, errorMm: distance([xMm, yMm], targets[index]!) });
  }
  return landings;
}
