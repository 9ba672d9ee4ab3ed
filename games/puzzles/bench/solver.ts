import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { rounded } from '../../../contracts/messages/geometry.ts';
import { pathLength } from '../../../lib/geometry/route.ts';
import { mean, median, range } from '../../../lib/geometry/statistics.ts';
import { PuzzleName, puzzleOf } from '../schemas/names.ts';
import { type Decision, isPress, pointOf } from '../schemas/scene.ts';
import { generatePuzzle } from '../simulate/puzzle-app.ts';
import { solve } from '../think/solve.ts';
import { inShortOrder } from '../think/travel.ts';
import { SAMPLES } from './samples.ts';

const TARGET_MS = { logic: { median: 20, worst: 2000 }, moves: { median: 1000, worst: 2000 } };
const LEAST_TRAVEL_SAVED = 0.25;
const BUDGET_MS = 600_000;
const DEALT = join(homedir(), '.cache', 'tablehand', 'dealt-puzzles');

/** The app takes far longer to deal a hard puzzle than a solver to solve it, so each is kept. */
async function dealt(game: PuzzleName, preset: string, seed: number): Promise<string> {
  const file = join(DEALT, encodeURIComponent(`${game} ${preset} ${seed}`));
  const kept = await readFile(file, 'utf8').catch(() => '');
  if (kept) return kept;
  const id = await generatePuzzle(game, preset, seed);
  await mkdir(DEALT, { recursive: true });
  await writeFile(file, id);
  return id;
}

/** The processor's time, which other programs on the computer do not lengthen as they do the clock's. */
function timed(game: PuzzleName, id: string) {
  const before = process.cpuUsage();
  const decision = solve({ game, id }, BUDGET_MS);
  const { user, system } = process.cpuUsage(before);
  return { decision, ms: (user + system) / 1000 };
}

const travelOf = (decisions: Decision[]) =>
  decisions.reduce((sum, { gestures }) => sum + pathLength(gestures.filter(isPress).map(pointOf)), 0);

async function measure(game: PuzzleName, preset: string, seeds: number[]) {
  const ids: string[] = [];
  for (const seed of seeds) ids.push(await dealt(game, preset, seed));
  const runs = ids.map((id) => timed(game, id));
  const times = runs.map(({ ms }) => ms);
  // With a keypad, the way to the keys and back is most of the travel, and no order shortens it much.
  const free = runs
    .map(({ decision }) => decision)
    .filter(({ anyOrder, gestures }) => anyOrder && gestures.every(isPress));
  const saved = 1 - travelOf(free.map((decision) => inShortOrder(decision))) / travelOf(free);
  return {
    isInOrder: runs.every(({ decision }) => !decision.anyOrder),
    medianMs: rounded(median(times), 2),
    worstMs: rounded(Math.max(...times), 2),
    meanGestures: rounded(mean(runs.map(({ decision }) => decision.gestures.length)), 1),
    travelSaved: Number.isNaN(saved) ? undefined : rounded(saved, 3),
  };
}

/** Times include the proof that there is one solution. Each of `only` is a game, or `GAME:PRESET`. */
export async function benchSolver({
  puzzles,
  firstSeed,
  only,
}: {
  puzzles: number;
  firstSeed: number;
  only?: string[];
}) {
  const figures: Record<string, object> = {};
  const missed: string[] = [];
  for (const [name, given] of (only ?? [...SAMPLES.keys()]).map((one) => one.split(':'))) {
    const game = PuzzleName.parse(name);
    const { hardest, targetMs: ownTarget } = SAMPLES.require(game, 'samples');
    for (const preset of given ? [given] : hardest) {
      const label = `${game}:${preset}`;
      const { isInOrder, ...measured } = await measure(game, preset, range(puzzles, firstSeed));
      const targetMs = ownTarget ?? TARGET_MS[isInOrder && puzzleOf(game).cluesMove ? 'moves' : 'logic'];
      console.error(label, JSON.stringify((figures[label] = measured)));
      const savesTravel = (measured.travelSaved ?? 1) >= LEAST_TRAVEL_SAVED;
      if (measured.medianMs >= targetMs.median || measured.worstMs >= targetMs.worst || !savesTravel)
        missed.push(label);
    }
  }
  return {
    puzzles,
    ...figures,
    peakMb: Math.round(process.resourceUsage().maxRSS / 1024),
    missed,
    passed: missed.length === 0,
  };
}
