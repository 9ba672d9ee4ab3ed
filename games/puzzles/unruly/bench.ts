import { rounded } from '../../../contracts/messages/geometry.ts';
import { median } from '../../../lib/geometry/statistics.ts';
import { type Bench, count, totalling } from '../../../scripts/benchmarks/facet.ts';
import { CLI, run, startPrivateLab } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { range } from '../kit/index.ts';

const PRESETS = ['8x8dt', '8x8dn', '10x10dn', '10x8dn', '14x14dn'];
const SPEED_UP = 30;

interface Played {
  outcome: string;
  simulator?: { appAgrees: boolean; taps: number; missedTaps: number; collisions: number };
  seconds: number;
}

export default ((benchmark) => {
  benchmark('unruly', 'plays seeded games on the simulator, half of them on the moving bed', benchUnruly)
    .option('--games <n>', 'how many', count, 20)
    .option('--nats-url <url>', 'calibrate this running lab, and play them all on it instead');
}) satisfies Bench['addBenchmarks'];

async function benchUnruly(options: { games: number; firstSeed: number; natsUrl?: string }) {
  const seeds = range(options.games, options.firstSeed);
  const played: Played[] = [];
  if (options.natsUrl) {
    played.push(...(await playAll(options.natsUrl, seeds)));
  } else {
    const half = Math.ceil(seeds.length / 2);
    for (const [bed, share] of Object.entries({ still: seeds.slice(0, half), moving: seeds.slice(half) })) {
      const lab = await startPrivateLab([`--sim-bed=${bed}`, `--sim-speed=${SPEED_UP}`, '--sim-missed-taps=0.05']);
      console.error(`On the ${bed} bed:`);
      played.push(...(await playAll(lab.natsUrl, share).finally(() => lab.close())));
    }
  }

  const total = totalling(played.flatMap(({ simulator }) => simulator ?? []));
  const appAgrees = total((simulator) => simulator.appAgrees);
  const collisions = total((simulator) => simulator.collisions);
  const solved = played.filter(({ outcome }) => outcome === 'solved').length;
  return {
    games: played.length,
    solved,
    appAgrees,
    collisions,
    taps: total((simulator) => simulator.taps),
    missedTaps: total((simulator) => simulator.missedTaps),
    medianSeconds: rounded(median(played.map(({ seconds }) => seconds)), 1),
    passed: played.length > 0 && solved === played.length && appAgrees === solved && collisions === 0,
  };
}

async function playAll(natsUrl: string, seeds: number[]): Promise<Played[]> {
  const calibrated = await run(CLI, ['calibrate', `--nats-url=${natsUrl}`]);
  if (calibrated.status !== 0) throw new Error(calibrated.stderr);
  const played: Played[] = [];
  for (const seed of seeds) {
    const preset = PRESETS[seed % PRESETS.length]!;
    const began = performance.now();
    const { stdout } = await run(CLI, [
      'play',
      'unruly',
      `--seed=${seed}`,
      `--preset=${preset}`,
      `--nats-url=${natsUrl}`,
      '--json',
    ]);
    console.error(`seed ${seed} ${preset} ${stdout.trim()}`);
    played.push({ ...(JSON.parse(stdout) as Played), seconds: (performance.now() - began) / 1000 });
  }
  return played;
}
