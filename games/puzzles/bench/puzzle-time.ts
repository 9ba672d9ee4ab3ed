// How long a whole puzzle takes at real speed, against the least time for its taps.
import { rounded } from '../../../contracts/messages/geometry.ts';
import type { MotionReport } from '../../../contracts/rig/motion.ts';
import {
  dealTable,
  describeRig,
  homeRig,
  inspectWorld,
  jogRig,
  motionEnded,
  startJob,
} from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { loadMachineProfile } from '../../../lib/machine/profile.ts';
import { BUILDS } from '../../../lib/simulation/builds.ts';
import { withLab } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { followJob } from '../../../scripts/benchmarks/labs/waits.ts';
import { leastMs, MOST_OVER_LEAST } from '../../../scripts/benchmarks/least-time.ts';
import type { PhoneWorld } from '../simulate/fields.ts';

const SIM = { rig: 'sim' };
export const MACHINES = Object.keys(BUILDS) as (keyof typeof BUILDS)[];

interface Options {
  machine?: (typeof MACHINES)[number];
  game: string;
  missedTaps: number;
  firstSeed: number;
}

/** One after another, since pictures that wait for a core would count as time. */
export async function benchPuzzleTime(options: Options) {
  const figures: Record<string, { passed: boolean }> = {};
  for (const machine of options.machine ? [options.machine] : MACHINES) {
    const flags = [`--sim-machine=${machine}`, `--sim-missed-taps=${options.missedTaps}`];
    figures[machine] = await withLab(flags, (bus) => timePuzzle(bus, machine, options));
    console.error(`${machine}: ${JSON.stringify(figures[machine])}`);
  }
  return { ...figures, passed: Object.values(figures).every(({ passed }) => passed) };
}

/** From the start of the job, with the head homed and parked, to its end. */
async function timePuzzle(bus: Bus, machine: keyof typeof BUILDS, { game, firstSeed: seed }: Options) {
  const { geometry } = await bus.call(describeRig, SIM, {});
  const profile = {
    ...loadMachineProfile({ profile: machine === 'quick' ? 'simulator-still-bed' : machine }),
    ...geometry,
  };
  await bus.call(dealTable, SIM, { game, seed });
  await bus.call(homeRig, SIM, SIM);
  await bus.call(jogRig, SIM, { ...SIM, to: profile.look });
  const motions: MotionReport[] = [];
  bus.subscribe(motionEnded, SIM, (motion) => motions.push(motion));

  const began = performance.now();
  const { outcome } = await followJob(bus, await bus.call(startJob, SIM, { ...SIM, game }));
  const [tookS, leastS] = [(performance.now() - began) / 1000, leastMs(motions, profile, BUILDS[machine]) / 1000];
  const { taps, longPresses, longestContactMs, collisions } = (await bus.call(inspectWorld, SIM, {})) as PhoneWorld;
  const isSound = outcome === 'solved' && longPresses === 0 && collisions.length === 0;
  const times = { seconds: rounded(tookS, 1), leastS: rounded(leastS, 1), ratio: rounded(tookS / leastS, 2) };
  return { outcome, taps, longestContactMs, ...times, passed: isSound && tookS <= MOST_OVER_LEAST * leastS };
}
