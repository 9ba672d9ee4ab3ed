// How long the robot takes over a move, and to halt for a hand.
// The simulator runs at 1x, so its time is the clock's, pictures included.
import { rounded } from '../../../contracts/messages/geometry.ts';
import type { MotionReport } from '../../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../../contracts/rig/profile.ts';
import { setUpFor } from '../../../contracts/rig/rig.ts';
import { inspectWorld, motionEnded, sendHand } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { median, quantile } from '../../../lib/geometry/statistics.ts';
import { loadMachineProfile } from '../../../lib/machine/profile.ts';
import { QUICK_BUILD } from '../../../lib/simulation/mechanics.ts';
import { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import { withLab, withProfile } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { leastMs, MOST_OVER_LEAST } from '../../../scripts/benchmarks/least-time.ts';
import { measureCamera } from '../../../services/cli/up/simulated-calibration.ts';
import { stoneRigOf } from '../play/stone-rig.ts';
import { COLOURS } from '../rules/board.ts';
import { LOST_STEPS, playSimulated, SIM, WORN } from './gomoku.ts';
import type { BoardWorld } from '../simulate/fields.ts';

/** The Pi frame's motors make 900 steps a second, and 69 to the millimetre. */
const PI_FRAME_MM_PER_S = 13;

/** From a hand's coming into view: a picture, its reading, and the rest of one leg of the motion. */
const HALT_LIMIT_S = 2;

const RIGS = {
  printer: { bed: 'moving', travelMmPerS: 100, liftMmPerS: 15, goalS: 8 },
  piFrame: { bed: 'still', travelMmPerS: PI_FRAME_MM_PER_S, liftMmPerS: PI_FRAME_MM_PER_S, goalS: 20 },
  slowZPrinter: { bed: 'moving', travelMmPerS: 80, liftMmPerS: 5, goalS: Infinity },
};

type Rig = (typeof RIGS)['printer'];

interface Options {
  moves: number;
  firstSeed: number;
  rig?: string;
}

export async function benchGomokuTurn({ moves, firstSeed, rig }: Options) {
  const timed = await onEachRig(rig, async (bus, name, { goalS }, profile) => {
    const times = await timeMoves(bus, name, moves, firstSeed, profile);
    const seconds = times.map(({ tookS }) => tookS);
    const medianS = rounded(median(seconds), 1);
    const leastS = rounded(median(times.map(({ leastS }) => leastS)), 1);
    const ratio = rounded(median(times.map(({ tookS, leastS }) => tookS / leastS)), 2);
    const passed = medianS <= goalS && ratio <= MOST_OVER_LEAST;
    return { medianS, p90S: rounded(quantile(seconds, 0.9), 1), leastS, ratio, passed };
  });
  return { moves, ...timed };
}

/** A hand comes at a random moment of each move, and stays until the robot has asked for it to go. */
export function benchGomokuHand({ moves, firstSeed, rig }: Options) {
  return onEachRig(rig, async (bus, name, { travelMmPerS }) => {
    const random = seededRandom(firstSeed);
    const longestMoveMs = 3000 + 200_000 / travelMmPerS;
    const figures = { hands: 0, longestMovingS: 0, collisions: 0 };
    for (let seed = firstSeed; figures.hands < moves && seed < firstSeed + moves; seed++) {
      let coming: NodeJS.Timeout | undefined;
      for await (const event of eventsOf(bus, name, seed)) {
        if (event.type === 'chosen') {
          const linger = () => void bus.call(sendHand, SIM, { type: 'linger' }).catch(() => undefined);
          coming = setTimeout(linger, random.between(0, longestMoveMs));
        }
        if (event.type === 'moved') clearTimeout(coming);
        if (event.type === 'asked' && event.need === 'clear-view') {
          await bus.call(sendHand, SIM, { type: 'leave' });
          console.error(`${name}, seed ${seed}: hand ${++figures.hands}`);
          if (figures.hands === moves) break;
        }
      }
      const { collisions, gomoku }: BoardWorld = await bus.call(inspectWorld, SIM, {});
      figures.collisions += collisions.length;
      figures.longestMovingS = Math.max(figures.longestMovingS, rounded(gomoku!.hand.longestMovingMs / 1000, 1));
    }
    const hasHalted = figures.hands === moves && figures.longestMovingS <= HALT_LIMIT_S;
    return { ...figures, passed: hasHalted && figures.collisions === 0 };
  });
}

/** One after another, since pictures that wait for a core would count as time. */
async function onEachRig(
  only: string | undefined,
  measure: (bus: Bus, name: string, rig: Rig, profile: MachineProfile) => Promise<{ passed: boolean }>,
) {
  const figures: Record<string, { passed: boolean }> = {};
  for (const [name, rig] of Object.entries(RIGS).filter(([name]) => name === (only ?? name))) {
    const { bed, travelMmPerS, liftMmPerS } = rig;
    const gantry = { driver: 'marlin', address: 'tcp://127.0.0.1:2323', travelMmPerS, liftMmPerS };
    const shipped = `simulator-${bed}-bed`;
    // The worn machine is measured with no lab, since at these speeds that would take minutes.
    const cameraModel = await measureCamera(SimulatorSettings.parse({ simBed: bed, simLostSteps: LOST_STEPS }));
    const forGames = { gomoku: { ...loadMachineProfile({ profile: shipped }).forGames!.gomoku, cameraModel } };
    figures[name] = await withProfile(shipped, { gantry, forGames }, (profile) =>
      withLab([`--profile=${profile}`, `--sim-bed=${bed}`, '--ponder-ms=0', ...WORN], (bus) =>
        measure(bus, name, rig, setUpFor(loadMachineProfile({ profile }), 'gomoku')),
      ),
    );
  }
  const results = Object.values(figures);
  return { ...figures, passed: results.length > 0 && results.every(({ passed }) => passed) };
}

async function* eventsOf(bus: Bus, name: string, seed: number) {
  for await (const { event } of playSimulated(bus, seed, { size: 9, colour: COLOURS[seed % 2], thinkMs: 100 })) {
    if (event.type === 'paused') throw new Error(`The game on ${name} paused: ${event.reason.message}`);
    if (event.type === 'asked' && event.need !== 'move' && event.need !== 'clear-view')
      throw new Error(`The game on ${name} needed help: ${event.instruction}`);
    yield event;
  }
}

/** From the journal's `chosen` to the end of the last motion before the camera confirms the stone. */
async function timeMoves(bus: Bus, name: string, moves: number, firstSeed: number, profile: MachineProfile) {
  const times: { tookS: number; leastS: number }[] = [];
  const motions: MotionReport[] = [];
  let [chosenAt, parkedAt] = [NaN, NaN];
  bus.subscribe(motionEnded, SIM, (motion) => {
    motions.push(motion);
    if (motion.steps.some(({ type }) => type === 'move')) parkedAt = performance.now();
  });
  for (let seed = firstSeed; seed < firstSeed + moves; seed++) {
    for await (const event of eventsOf(bus, name, seed)) {
      if (event.type === 'chosen') [chosenAt, motions.length] = [performance.now(), 0];
      if (event.type !== 'moved' || event.by !== 'robot') continue;
      if (!(parkedAt > chosenAt)) throw new Error(`No motion was heard of for ${event.point} on ${name}.`);
      const tookS = (parkedAt - chosenAt) / 1000;
      const leastS = leastMs(motions, profile, QUICK_BUILD, stoneRigOf(profile).heightMm) / 1000;
      console.error(`${name}, seed ${seed}: ${event.point} in ${tookS.toFixed(1)} s, of at least ${leastS.toFixed(1)}`);
      if (times.push({ tookS, leastS }) >= moves) return times;
    }
  }
  throw new Error(`The robot on ${name} made only ${times.length} moves in ${moves} games.`);
}
