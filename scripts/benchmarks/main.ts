import { Command, InvalidArgumentError, Option } from 'commander';
import { benchBoards } from '../../games/gomoku/bench/boards.ts';
import { benchGomokuHand, benchGomokuTurn } from '../../games/gomoku/bench/gomoku-turn.ts';
import { benchGomoku } from '../../games/gomoku/bench/gomoku.ts';
import { GAME_FOLDERS } from '../../games/index.ts';
import { benchPuzzles } from '../../games/puzzles/bench/puzzles.ts';
import { benchSolver } from '../../games/puzzles/bench/solver.ts';
import { benchTaps } from '../../games/puzzles/bench/taps.ts';
import { benchUnruly } from '../../games/puzzles/bench/unruly.ts';
import { benchVision, LOOKS } from '../../games/puzzles/bench/vision.ts';
import { benchClearing } from '../../games/sticks/bench/clearing.ts';
import { benchForesight } from '../../games/sticks/bench/foresight.ts';
import { benchLifts } from '../../games/sticks/bench/lifts.ts';
import { benchSticks } from '../../games/sticks/bench/sticks.ts';
import { loadGames } from '../../lib/games/load.ts';
import { benchFaults } from './faults/campaign.ts';
import { FAULTS } from './faults/faults.ts';
import { STOP_TIMES } from './faults/stops.ts';
import { benchFirstRun } from './first-run.ts';
import { benchLiveView } from './live-view.ts';
import { benchPlacement } from './placement.ts';
import { benchScale } from './scale.ts';
import { benchSoak } from './soak.ts';
import { benchStop } from './stop.ts';

await loadGames(GAME_FOLDERS);

const program = new Command('scripts/bench').description('Measures Tablehand. Progress goes to standard error.');

/** A run over nothing would find no fault. */
function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number, from 1.');
  return Number(text);
}

/** A benchmark whose figures hold `passed: false` exits with 1. */
function benchmark<Options>(name: string, description: string, run: (options: Options) => Promise<object>) {
  return program
    .command(name)
    .description(description)
    .option('--json', 'end with one line of figures')
    .option('--first-seed <n>', 'where the seeds begin', Number, 1)
    .action(async (options: Options & { json?: boolean }) => {
      const figures = { benchmark: name, ...(await run(options)) };
      console.log(JSON.stringify(figures, null, options.json ? undefined : 2));
      process.exitCode = 'passed' in figures && !figures.passed ? 1 : 0;
    });
}

benchmark('unruly', 'plays seeded games on the simulator, half of them on the moving bed', benchUnruly)
  .option('--games <n>', 'how many', count, 20)
  .option('--nats-url <url>', 'calibrate this running lab, and play them all on it instead');
benchmark(
  'gomoku',
  'plays whole games of Gomoku on worn simulated machines, half of them on the moving bed',
  benchGomoku,
)
  .option('--games <n>', 'how many', count, 20)
  .option('--z-slips <share>', 'of the moves of Z', Number, 0)
  .option('--drops <share>', 'of the stones that are picked', Number, 0)
  .option('--verbose', 'tell each entry of the journals');
benchmark('gomoku-turn', "times the robot's moves on a simulated 9x9 board", benchGomokuTurn)
  .option('--moves <n>', 'how many on each rig', count, 15)
  .option('--rig <name>', 'only printer, piFrame or slowZPrinter');
benchmark('gomoku-hand', 'puts a simulated hand in the way of the moving robot', benchGomokuHand)
  .option('--moves <n>', 'how many times on each rig', count, 5)
  .option('--rig <name>', 'only printer, piFrame or slowZPrinter');
benchmark('puzzles', 'plays seeded games of every puzzle on the simulator', benchPuzzles)
  .option('--games <n>', 'how many of each', count, 10)
  .option('--only <game...>', 'play just these')
  .option('--camera <size>', "the webcam's pixels", '1920x1080')
  .option('--labs <n>', 'how many play at once', count, 2);
benchmark(
  'taps',
  'times how long each tap touches the phone, on every shipped profile with a stylus',
  benchTaps,
).option('--taps <n>', 'how many at least', count, 500);
benchmark('placement', 'calibrates a worn simulated machine, and places its tool', benchPlacement).option(
  '--placements <n>',
  'how many, half of them on the moving bed',
  count,
  200,
);
benchmark('stop', 'times stops during simulated jobs, from the bus to a serial port', benchStop).option(
  '--stops <n>',
  'how many',
  count,
  100,
);
benchmark(
  'faults',
  'kills, freezes and restarts services, and cuts the G-code link, during simulated games',
  benchFaults,
)
  .option('--faults <n>', 'how many', count, 200)
  .addOption(
    new Option('--games <kind...>', 'one lab plays each')
      .choices(['gomoku', 'puzzles', 'sticks'])
      .default(['gomoku', 'puzzles', 'sticks', 'puzzles']),
  )
  .addOption(new Option('--only <fault...>', 'just these, in this order').choices(Object.keys(FAULTS)))
  .addOption(new Option('--stop <when>', 'stop the rig at each fault; by default, at every second').choices(STOP_TIMES))
  .option('--speed <n>', "the simulator's", Number, 1);
benchmark('scale', 'plays on many simulated rigs at once, and kills some of their shared workers', benchScale).option(
  '--rigs <n>',
  'how many',
  count,
  8,
);
benchmark('soak', "follows each service's memory over many jobs and frames, and then the idle lab", benchSoak)
  .option('--jobs <n>', 'how many', count, 100)
  .option('--frames <n>', 'how many at least', Number, 10_000)
  .option('--idle <seconds>', 'how long the idle lab is watched', Number, 40);
benchmark('first-run', 'times how soon a visitor has seen each kind of game, in Chromium', benchFirstRun);
benchmark('live-view', 'watches a simulated job with five viewers, and then beside stalled ones', benchLiveView)
  .option('--seconds <n>', 'how long each half lasts', count, 15)
  .option('--viewers <n>', 'how many that keep up', count, 5);
benchmark('vision', 'reads rendered handheld photos of the real puzzle app', benchVision)
  .option('--photos <n>', 'how many', count, 100)
  .option('--game <name>', 'only this puzzle')
  .addOption(new Option('--look <look...>', 'another kind of picture').choices(LOOKS))
  .option('--keep <folder>', 'save the photos that were not read right');
benchmark('boards', 'reads generated 720p photos of Gomoku boards, with and without their corners', benchBoards)
  .option('--photos <n>', 'how many', count, 60)
  .option('--folder <folder>', 'read the photos that its labels.json lists instead')
  .option('--altered', 'with --folder, read turned, mirrored, shrunk, recompressed and relit copies');
benchmark('solver', "solves the puzzle app's presets, and larger grids", benchSolver).option(
  '--puzzles <n>',
  'how many of each preset',
  count,
  20,
);
benchmark('sticks', 'reads and orders drawn piles of sticks', benchSticks).option(
  '--piles <n>',
  'how many of each size',
  count,
  12,
);
benchmark('clearing', 'clears simulated piles of sticks through the camera, and as a baseline does', benchClearing)
  .option('--piles <n>', 'how many of each size', count, 10)
  .option('--sizes <sticks...>', 'how many sticks are in a pile', ['6', '15', '30'])
  .addOption(
    new Option('--set <size>', "full-size sticks, or the simulated lab's").choices(['full', 'small']).default('full'),
  )
  .option('--processes <n>', 'by default, one for each core', count)
  .option('--keep <folder>', "save the camera's pictures")
  .addOption(new Option('--share <index/processes>').hideHelp());
benchmark('foresight', 'searches the true physics of scattered piles for the least disturbing order', benchForesight)
  .option('--piles <n>', 'how many, on every second seed', count, 5)
  .option('--sticks <n>', 'how many in each', count, 15);
benchmark('lifts', "clears simulated piles of sticks in the solver's order, and in a baseline's", benchLifts)
  .option('--piles <n>', 'how many of each size', count, 10)
  .option('--true-geometry', 'give the solver the piles themselves, and not pictures');

await program.parseAsync();
