// Whole games of Gomoku on the simulator, against its own hand.
import { isFinished, type JobEvent, outcomeOf } from '../../../contracts/jobs/job.ts';
import { narrateJob } from '../../../contracts/jobs/narration.ts';
import { messageOf } from '../../../contracts/messages/failure.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import { captureFrame, dealTable, inspectWorld, startJob } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { median, range } from '../../../lib/geometry/statistics.ts';
import { totalling } from '../../../scripts/benchmarks/facet.ts';
import { calibrate } from '../../../scripts/benchmarks/labs/calibrate.ts';
import { withLab } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { explain } from '../../../lib/terminal/remedies.ts';
import { watchJob } from '../../../scripts/benchmarks/labs/waits.ts';
import { COLOURS, RULES } from '../rules/board.ts';
import { gameOf, rowsOf } from '../rules/position.ts';
import { type GomokuJob, type MatchEvent, MatchSettings, MISHAPS } from '../schemas/match.ts';
import words from '../show/words.ts';
import type { BoardWorld } from '../simulate/fields.ts';
import { readBoard } from '../subjects.ts';

export const SIM = { rig: 'sim' };
export const LOST_STEPS = 0.01;
export const WORN = ['--sim-failed-picks=0.1', `--sim-lost-steps=${LOST_STEPS}`];
const SPEED_UP = 30;

interface Options {
  games: number;
  firstSeed: number;
  zSlips: number;
  drops: number;
  verbose?: boolean;
}

export async function benchGomoku({ games, firstSeed, zSlips, drops, verbose }: Options) {
  const seeds = range(games, firstSeed);
  const half = Math.ceil(games / 2);
  const beds = Object.entries({ still: seeds.slice(0, half), moving: seeds.slice(half) });
  const faults = [...WORN, `--sim-z-slips=${zSlips}`, `--sim-drops=${drops}`];
  // A game mostly waits for the camera, so each bed has two labs, which take its seeds in turn.
  const labs = beds.flatMap((bed) => Array<typeof bed>(Math.min(2, bed[1].length)).fill(bed));
  const byBed = labs.map(([bed, share], index) =>
    withLab([`--sim-bed=${bed}`, `--sim-speed=${SPEED_UP}`, '--ponder-ms=0', ...faults], async (bus) => {
      await calibrate(bus, SIM.rig, firstSeed + index);
      const results = [];
      for (let seed; (seed = share.shift()) !== undefined;) {
        results.push(await playAndCheck(bus, seed, verbose));
        console.error(`${bed} bed, seed ${seed}: ${JSON.stringify({ ...results.at(-1), offsetsMm: undefined })}`);
      }
      return results;
    }),
  );
  const played = (await Promise.all(byBed)).flat();

  const total = totalling(played);
  const offsetsMm = played.flatMap((game) => game.offsetsMm);
  const figures = {
    games: played.length,
    finished: total(({ outcome }) => isFinished(outcome)),
    inAgreement: total(({ agrees }) => agrees),
    helps: total(({ helps }) => helps),
    collisions: total(({ collisions }) => collisions.length),
    moves: total(({ moves }) => moves),
    picks: total(({ picks }) => picks),
    failedPicks: total(({ failedPicks }) => failedPicks),
    drops: total((game) => game.drops),
    zSlips: total((game) => game.zSlips),
    mishaps: Object.fromEntries(MISHAPS.map((what) => [what, total(({ mishaps }) => mishaps[what] ?? 0)])),
    movedWithHandInViewMm: rounded(
      total(({ movedWithHandMm }) => movedWithHandMm),
      1,
    ),
    medianOffsetMm: rounded(median(offsetsMm), 2),
    worstOffsetMm: rounded(Math.max(...offsetsMm), 2),
  };
  return { ...figures, passed: isUnaided(figures) };
}

/** Deals, plays, and yields the job as it is after each entry of its journal. */
export async function* playSimulated(
  bus: Bus,
  seed: number,
  settings: Partial<MatchSettings>,
): AsyncGenerator<{ job: GomokuJob; event: MatchEvent | JobEvent }> {
  const gomoku = MatchSettings.parse(settings);
  await bus.call(dealTable, SIM, { game: 'gomoku', seed, gomoku, opponent: 'simulated' });
  // The planner is not told the size: it must see that.
  const request = { ...SIM, game: 'gomoku', gomoku: { ...gomoku, size: undefined } };
  yield* watchJob(bus, await bus.call(startJob, SIM, request));
}

async function playAndCheck(bus: Bus, seed: number, verbose = false) {
  const [size, colour] = [seed % 2 === 0 ? 15 : 9, COLOURS[(seed >> 1) % 2]!];
  const began = performance.now();
  const mishaps: Record<string, number> = {};
  let last: GomokuJob | undefined;
  for await (const { job, event } of playSimulated(bus, seed, { size, colour, rule: RULES[seed % 3], thinkMs: 250 })) {
    if (verbose)
      console.error(
        `seed ${seed}, ${Math.round(performance.now() - began)} ms: ${narrateJob(event as JobEvent, { job, words, explain })}`,
      );
    if (event.type === 'asked' && event.need !== 'move') console.error(`seed ${seed} asks: ${event.instruction}`);
    if (event.type === 'mishap') mishaps[event.what] = (mishaps[event.what] ?? 0) + 1;
    last = job;
  }
  const match = last!.match!;
  const { collisions, zSlips, gomoku }: BoardWorld = await bus.call(inspectWorld, SIM, {});
  const { rows, stones, helps, picks, failedPicks, drops, hand } = gomoku!;
  const onBoard = stones.filter(({ point }) => point);
  const game = gameOf(match);
  // A fresh reading. It is told where the board lies, and that stones lie on crossings, since a full one hides its grid.
  const { frame } = await bus.call(captureFrame, SIM, {});
  const camera = await bus
    .call(readBoard, SIM, { frame, hints: { size, corners: match.board?.corners, inSquares: false } })
    .then(
      ({ board }) => board.rows,
      (error: unknown) => [messageOf(error)],
    );
  const agrees =
    [rowsOf(game), camera].every((each) => each.join() === rows.join()) && onBoard.length === game.stones.length;
  if (!agrees) console.error({ journal: rowsOf(game), camera, truth: rows, stonesOnBoard: onBoard.length });
  return {
    size,
    outcome: outcomeOf(last!),
    error: last!.error?.message,
    moves: match.moves.length,
    agrees,
    ...{ helps, collisions, picks, failedPicks, drops, zSlips, mishaps, movedWithHandMm: hand.movedMm },
    offsetsMm: onBoard.filter((stone) => stone.colour === colour).map(({ offsetMm }) => Math.hypot(...offsetMm!)),
    seconds: Math.round((performance.now() - began) / 1000),
  };
}

export const isUnaided = (
  figures: Record<'games' | 'finished' | 'inAgreement' | 'helps' | 'collisions' | 'movedWithHandInViewMm', number>,
): boolean =>
  figures.games > 0 &&
  figures.finished === figures.games &&
  figures.inAgreement === figures.games &&
  figures.helps + figures.collisions + figures.movedWithHandInViewMm === 0;
