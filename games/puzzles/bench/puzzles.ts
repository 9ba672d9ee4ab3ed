import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { frameIn, type Job, outcomeOf } from '../../../contracts/jobs/job.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { injectFaults, inspectWorld } from '../../../contracts/subjects/index.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { Lab } from '../../../lib/lab/lab.ts';
import { openStorage } from '../../../lib/storage/storage.ts';
import { totalling } from '../../../scripts/benchmarks/facet.ts';
import { calibrate } from '../../../scripts/benchmarks/labs/calibrate.ts';
import { withLab } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { watchJob } from '../../../scripts/benchmarks/labs/waits.ts';
import { type PuzzleName, puzzleNames, puzzleOf } from '../schemas/names.ts';
import { judgeTable } from '../subjects.ts';
import type { PhoneWorld } from '../simulate/fields.ts';

const LAB = ['--sim-speed=100', '--sim-missed-taps=0.05'];
const RIG = { rig: 'sim' };
const TARGET_SHARE = 0.98;

export interface Options {
  games: number;
  firstSeed: number;
  only?: string[];
  camera: string;
  labs: number;
}

export interface Deal {
  game: PuzzleName;
  seed: number;
  completionDialog: boolean;
  /** A folder for the last picture, if it is not solved. */
  keep?: string;
}

/** Plays fresh puzzles of each game on the simulator, with the phone in another pose each time. */
export async function benchPuzzles({ games: each, firstSeed, only, camera, labs }: Options) {
  const names = puzzleNames().filter((game) => only?.includes(game) ?? true);
  // The simulated dialog costs a second at every look, so only some games end with it.
  const deals = range(each)
    .flatMap((round) => names.map((game) => ({ game, completionDialog: round % 3 === 1 })))
    .map((deal, at): Deal => ({ ...deal, seed: firstSeed + at }));
  const began = performance.now();
  const played = await playDeals(deals, { camera, labs, firstSeed });

  const total = totalling(played);
  const figures = {
    games: played.length,
    appAgrees: total(isSolved),
    falselySolved: total(({ outcome, appAgrees }) => outcome === 'solved' && !appAgrees),
    stoppedWithReason: total(({ outcome, reason }) => outcome !== 'solved' && reason !== undefined),
    collisions: total(({ collisions }) => collisions),
    tapsOnDialog: total(({ strayTaps }) => strayTaps),
    solved: Object.fromEntries(names.map((name) => [name, total((one) => one.game === name && isSolved(one))])),
    minutes: rounded((performance.now() - began) / 60_000, 1),
  };
  const { games, appAgrees, falselySolved, collisions, tapsOnDialog } = figures;
  const passed = games > 0 && appAgrees >= TARGET_SHARE * games && falselySolved + collisions + tapsOnDialog === 0;
  return { ...figures, passed };
}

type Played = Awaited<ReturnType<typeof play>>;

export const isSolved = ({ outcome, appAgrees }: Played): boolean => outcome === 'solved' && appAgrees;

/** No game is begun after `untilMs`, a time of `performance.now`. */
export async function playDeals(
  deals: Deal[],
  { camera, labs, firstSeed }: Omit<Options, 'games'>,
  untilMs = Infinity,
) {
  const next = () => (performance.now() < untilMs ? deals.shift() : undefined);
  return (await Promise.all(range(labs).map((lab) => playAll(next, camera, firstSeed + lab)))).flat();
}

/** Takes deals until none is left; other labs do the same. */
const playAll = (next: () => Deal | undefined, camera: string, seed: number) =>
  withLab([...LAB, `--sim-camera-resolution=${camera}`], async (bus) => {
    const played = [];
    const lab = new Lab(bus, await openStorage(bus.nats));
    await calibrate(bus, RIG.rig, seed);
    for (let deal; (deal = next());) {
      played.push(await play(lab, deal));
      console.error(JSON.stringify(played.at(-1)));
    }
    return played;
  });

async function play(lab: Lab, { keep, ...deal }: Deal) {
  const { game, seed, completionDialog } = deal;
  const began = performance.now();
  await lab.bus.call(injectFaults, RIG, { completionDialog });
  const started = await lab.play(RIG.rig, { game, seed, deal: true, preset: puzzleOf(game).preset });
  let job: Job | undefined;
  let frame: Frame | undefined;
  let looks = 0;
  for await (const entry of watchJob(lab.bus, started)) {
    job = entry.job;
    frame = frameIn(entry.event) ?? frame;
    looks += Number('scene' in entry.event);
  }
  const { taps, missedTaps, strayTaps = 0, collisions } = (await lab.bus.call(inspectWorld, RIG, {})) as PhoneWorld;
  const { solved: appAgrees } = await lab.bus.call(judgeTable, RIG, {});
  if (keep && frame && !(job!.outcome === 'solved' && appAgrees)) {
    await mkdir(keep, { recursive: true });
    await writeFile(join(keep, `${game}-${seed}.jpg`), await lab.frame(frame.id));
  }
  const seconds = rounded((performance.now() - began) / 1000, 1);
  const result = { outcome: outcomeOf(job!), code: job!.error?.code, reason: job!.error?.message, appAgrees };
  return { ...deal, ...result, taps, missedTaps, strayTaps, collisions: collisions.length, looks, seconds };
}
