import { Option } from 'commander';
import type { WorldReport } from '../../../contracts/lab/simulation.ts';
import { type Bench, count } from '../../../scripts/benchmarks/facet.ts';
import { puzzleNames } from '../schemas/names.ts';
import { judgeTable } from '../subjects.ts';
import { benchPuzzles } from './puzzles.ts';
import { benchSolver } from './solver.ts';
import { benchTaps } from './taps.ts';
import { benchUnruly } from './unruly.ts';
import { benchVision, LOOKS } from './vision.ts';

/** Between them: taps that cycle, taps that toggle, a keypad, taps in a fixed order, and edges. */
const SMALL = Object.entries({ unruly: '6x6dn', lightup: '7x7b20s4d1', keen: '4de', fifteen: '3x3', loopy: '5x5t0de' });

export default {
  addBenchmarks(benchmark) {
    benchmark('puzzles', 'plays seeded games of every puzzle on the simulator', benchPuzzles)
      .option('--games <n>', 'how many of each', count, 10)
      .option('--only <game...>', 'play just these')
      .option('--camera <size>', "the webcam's pixels", '1920x1080')
      .option('--labs <n>', 'how many play at once', count, 2);
    benchmark('unruly', 'plays seeded games on the simulator, half of them on the moving bed', benchUnruly)
      .option('--games <n>', 'how many', count, 20)
      .option('--nats-url <url>', 'calibrate this running lab, and play them all on it instead');
    benchmark(
      'taps',
      'times how long each tap touches the phone, on every shipped profile with a stylus',
      benchTaps,
    ).option('--taps <n>', 'how many at least', count, 500);
    benchmark('vision', 'reads rendered handheld photos of the real puzzle app', benchVision)
      .option('--photos <n>', 'how many', count, 100)
      .option('--game <name>', 'only this puzzle')
      .addOption(new Option('--look <look...>', 'another kind of picture').choices(LOOKS))
      .option('--keep <folder>', 'save the photos that were not read right');
    benchmark('solver', "solves the puzzle app's presets, and larger grids", benchSolver).option(
      '--puzzles <n>',
      'how many of each preset',
      count,
      20,
    );
  },
  smallGame(seed) {
    const installed = SMALL.filter(([name]) => puzzleNames().includes(name));
    const [game, preset] = installed[seed % installed.length]!;
    return { game, seed, deal: true, ...{ preset } };
  },
  truthOn: (bus, rig) => bus.call(judgeTable, { rig }, {}),
  faultOf: ({ job }, { solved }) => (solved ? undefined : `${job} is not solved.`),
  progressOf: ({ gesturesMade }) => '.'.repeat(gesturesMade),
  violationOn: ({ strayTaps }: WorldReport & { strayTaps?: number }, { job }) =>
    strayTaps ? `${job} tapped on something other than its puzzle.` : undefined,
} satisfies Bench<{ solved: boolean }>;
