import { TAP_BUDGET_MS } from '../../../contracts/rig/motion.ts';
import { inspectWorld } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { CLI, run, withLab } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { SAMPLES } from './samples.ts';
import type { PhoneWorld } from '../simulate/fields.ts';

/** Every shipped profile with a stylus, and the flags that make the simulator that machine. */
const PROFILES = {
  'ender-3': ['--sim-machine=ender-3'],
  'grbl-plotter': ['--sim-machine=grbl-plotter'],
  axidraw: ['--sim-machine=axidraw'],
  'simulator-still-bed': ['--sim-bed=still'],
  'simulator-moving-bed': ['--sim-bed=moving'],
};
const GAMES = [...SAMPLES]
  .filter(([, { tapsTurn }]) => tapsTurn)
  .sort(([, a], [, b]) => a.tapsTurn! - b.tapsTurn!)
  .map(([game]) => game);

/** At real speed, for a simulator that is sped up hides the time that the host takes between two commands. */
export async function benchTaps({ taps, firstSeed }: { taps: number; firstSeed: number }) {
  const share = Math.ceil(taps / Object.keys(PROFILES).length);
  const profiles = await Promise.all(
    Object.entries(PROFILES).map(([profile, flags]) =>
      withLab(flags, async (bus, { natsUrl }) => ({
        profile,
        ...(await playUntil(share, firstSeed, profile, bus, natsUrl)),
      })),
    ),
  );
  const total = (figure: 'taps' | 'longPresses' | 'unsolved') => profiles.reduce((sum, each) => sum + each[figure], 0);
  const longestContactMs = Math.max(...profiles.map((each) => each.longestContactMs));
  return {
    taps: total('taps'),
    longestContactMs,
    longPresses: total('longPresses'),
    profiles,
    passed: total('taps') >= taps && longestContactMs < TAP_BUDGET_MS && total('longPresses') + total('unsolved') === 0,
  };
}

async function playUntil(taps: number, firstSeed: number, profile: string, bus: Bus, natsUrl: string) {
  const figures = { games: 0, unsolved: 0, taps: 0, longPresses: 0, longestContactMs: 0 };
  while (figures.taps < taps && figures.unsolved === 0) {
    const game = GAMES[figures.games % GAMES.length]!;
    const flags = [`--seed=${firstSeed + figures.games}`, `--nats-url=${natsUrl}`, '--json'];
    const { status, stdout } = await run(CLI, ['play', game, ...flags]);
    const world = (await bus.call(inspectWorld, { rig: 'sim' }, {})) as PhoneWorld;
    figures.games++;
    figures.unsolved += Number(status !== 0);
    figures.taps += world.taps;
    figures.longPresses += world.longPresses!;
    figures.longestContactMs = Math.max(figures.longestContactMs, world.longestContactMs!);
    console.error(`${profile}: longest contact ${world.longestContactMs} ms; ${stdout.trim()}`);
  }
  return figures;
}
