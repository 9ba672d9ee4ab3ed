// How long the robot takes over a move. The simulator runs at 1x, so its time is the clock's, pictures included.
import { rounded } from '../../contracts/geometry.ts';
import { COLOURS } from '../../contracts/gomoku/board.ts';
import { motionEnded } from '../../contracts/subjects.ts';
import { median, quantile } from '../../services/vision/statistics.ts';
import { playSimulated, SIM, WORN } from './gomoku.ts';
import { quietBus, startPrivateLab, withProfile } from './private-lab.ts';

/** The Pi frame's motors make 900 steps a second, and 69 to the millimetre. */
const PI_FRAME_MM_PER_S = 13;

const RIGS = {
  printer: { bed: 'moving', travelMmPerS: 100, liftMmPerS: 15, goalS: 8 },
  piFrame: { bed: 'still', travelMmPerS: PI_FRAME_MM_PER_S, liftMmPerS: PI_FRAME_MM_PER_S, goalS: 20 },
  slowZPrinter: { bed: 'moving', travelMmPerS: 80, liftMmPerS: 5, goalS: Infinity },
};

export async function benchGomokuTurn({ moves, firstSeed }: { moves: number; firstSeed: number }) {
  const timed = await Promise.all(
    Object.entries(RIGS).map(async ([name, rig]) => {
      const seconds = await timeMoves(name, rig, moves, firstSeed);
      const figures = { medianS: rounded(median(seconds), 1), p90S: rounded(quantile(seconds, 0.9), 1) };
      return { name, figures, isMet: figures.medianS <= rig.goalS };
    }),
  );
  const figures = Object.fromEntries(timed.map(({ name, figures }) => [name, figures]));
  return { moves, ...figures, passed: timed.every(({ isMet }) => isMet) };
}

/** From the journal's `chosen` to the end of the last motion before the camera confirms the stone. */
async function timeMoves(name: string, rig: (typeof RIGS)['printer'], moves: number, firstSeed: number) {
  const { bed, travelMmPerS, liftMmPerS } = rig;
  const gantry = { driver: 'marlin', address: 'tcp://127.0.0.1:2323', travelMmPerS, liftMmPerS };
  const lab = await withProfile(`simulator-${bed}-bed`, { gantry }, (profile) =>
    startPrivateLab([`--profile=${profile}`, `--sim-bed=${bed}`, '--ponder-ms=0', ...WORN]),
  );
  const bus = await quietBus(lab.natsUrl);
  const seconds: number[] = [];
  let [chosenAt, parkedAt] = [NaN, NaN];
  bus.subscribe(motionEnded, SIM, ({ steps }) => {
    if (steps.some(({ type }) => type === 'move')) parkedAt = performance.now();
  });
  try {
    for (let seed = firstSeed; seconds.length < moves; seed++) {
      for await (const { event } of playSimulated(bus, seed, { size: 9, colour: COLOURS[seed % 2], thinkMs: 100 })) {
        if (event.type === 'paused') throw new Error(`The game on ${name} paused: ${event.reason.message}`);
        if (event.type === 'chosen') chosenAt = performance.now();
        if (event.type !== 'moved' || event.by !== 'robot') continue;
        seconds.push((parkedAt - chosenAt) / 1000);
        console.error(`${name}, seed ${seed}: ${event.point} in ${seconds.at(-1)!.toFixed(1)} s`);
        if (seconds.length === moves) return seconds;
      }
    }
    return seconds;
  } finally {
    await bus.close();
    await lab.close();
  }
}
