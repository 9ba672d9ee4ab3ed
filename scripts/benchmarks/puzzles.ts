import { PUZZLES } from '../../contracts/names.ts';
import { range } from '../../services/vision/statistics.ts';
import { CLI, run, startPrivateLab } from './private-lab.ts';

const LAB = ['--sim-speed=30', '--sim-missed-taps=0.05'];
const TARGET_SHARE = 0.98;

interface Played {
  outcome?: string;
  simulator?: { appAgrees: boolean; collisions: number };
}

/** Plays fresh puzzles of each game on the simulator, with the phone in another pose each time. */
export async function benchPuzzles(options: { games: number; firstSeed: number; only?: string[] }) {
  const names = PUZZLES.filter((game) => options.only?.includes(game) ?? true);
  const solved: Record<string, number> = {};
  let [seed, falselySolved, collisions] = [options.firstSeed, 0, 0];
  const lab = await startPrivateLab(LAB);
  try {
    for (const game of names.flatMap((name) => range(options.games).map(() => name))) {
      const { stdout } = await run(CLI, ['play', game, `--seed=${seed}`, `--nats-url=${lab.natsUrl}`, '--json']);
      console.error(`seed ${seed++} ${stdout.trim()}`);
      const { outcome, simulator } = JSON.parse(stdout) as Played;
      solved[game] = (solved[game] ?? 0) + Number(simulator?.appAgrees === true);
      falselySolved += Number(outcome === 'solved' && !simulator?.appAgrees);
      collisions += simulator?.collisions ?? 0;
    }
  } finally {
    await lab.close();
  }
  const [games, appAgrees] = [names.length * options.games, Object.values(solved).reduce((sum, one) => sum + one, 0)];
  const passed = games > 0 && appAgrees >= TARGET_SHARE * games && falselySolved + collisions === 0;
  return { games, appAgrees, falselySolved, collisions, solved, passed };
}
