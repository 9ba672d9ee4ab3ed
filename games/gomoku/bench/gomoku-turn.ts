// How long the robot takes over a move, and to halt for a hand.
// The simulator runs at 1x, so its time is the clock's, pictures included.
import { rounded } from '../../../contracts/messages/geometry.ts';
import { inspectWorld, motionEnded, sendHand } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { median, quantile } from '../../../lib/geometry/statistics.ts';
import { loadMachineProfile } from '../../../lib/machine/profile.ts';
import { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import { withLab, withProfile } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { measureCamera } from '../../../services/cli/up/simulated-calibration.ts';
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
  const timed = await onEachRig(rig, async (bus, name, { goalS }) => {
    const seconds = await timeMoves(bus, name, moves, firstSeed);
    const medianS = rounded(median(seconds), 1);
    return { medianS, p90S: rounded(quantile(seconds, 0.9), 1), passed: medianS <= goalS };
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
  measure: (bus: Bus, name: string, rig: Rig) => Promise<{ passed: boolean }>,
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
      withLab([`--profile=${profile}`, `--sim-bed=${bed}`, '--ponder-ms=0', ...WORN], (bus) => measure(bus, name, rig)),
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
async function timeMoves(bus: Bus, name: string, moves: number, firstSeed: number): Promise<number[]> {
  const seconds: number[] = [];
  let [chosenAt, parkedAt] = [NaN, NaN];
  bus.subscribe(motionEnded, SIM, ({ steps }) => {
    if (steps.some(({ type }) => type === 'move')) parkedAt = performance.now();
  });
  for (let seed = firstSeed; seed < firstSeed + moves; seed++) {
    for await (const event of eventsOf(bus, name, seed)) {
      if (event.type === 'chosen') chosenAt = performance.now();
      if (event.type !== 'moved' || event.by !== 'robot') continue;
      if (!(parkedAt > chosenAt)) throw new Error(`No motion was heard of for ${event.point} on ${name}.`);
      seconds.push((parkedAt - chosenAt) / 1000);
      console.error(`${name}, seed ${seed}: ${event.point} in ${seconds.at(-1)!.toFixed(1)} s`);
      if (seconds.length >= moves) return seconds;
    }
  }
  throw new Error(`The robot on ${name} made only ${seconds.length} moves in ${moves} games.`);
}
