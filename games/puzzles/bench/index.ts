import { Option } from 'commander';
import type { WorldReport } from '../../../contracts/lab/simulation.ts';
import { type Bench, count } from '../../../scripts/benchmarks/facet.ts';
import { Members } from '../members.ts';
import { puzzleNames } from '../schemas/names.ts';
import { judgeTable } from '../subjects.ts';
import { benchCollection } from './collection.ts';
import { benchPuzzleTime, MACHINES } from './puzzle-time.ts';
import { benchPuzzles } from './puzzles.ts';
import { SAMPLES } from './samples.ts';
import { benchSolver } from './solver.ts';
import { benchTaps } from './taps.ts';
import { benchVision, LOOKS } from './vision.ts';

const OWN_BENCHMARKS = await Members.load<Bench['addBenchmarks']>('bench');
const QUICK = [...SAMPLES].filter(([, { quickest }]) => quickest);

export default {
  addBenchmarks(benchmark) {
    benchmark('puzzles', 'plays seeded games of every puzzle on the simulator', benchPuzzles)
      .option('--games <n>', 'how many of each', count, 10)
      .addOption(new Option('--only <game...>', 'play just these').choices(puzzleNames()))
      .option('--camera <size>', "the webcam's pixels", '1920x1080')
      .option('--labs <n>', 'how many play at once', count, 2);
    benchmark(
      'collection',
      'plays each puzzle of the collection on the simulator, and asks the real app',
      benchCollection,
    )
      .option('--games <n>', 'how many of each', count, 2)
      .addOption(new Option('--only <game...>', 'play just these').choices(puzzleNames()))
      .option('--keep <folder>', 'save the last picture of each game that is not solved')
      .option('--dialog', "end each with Android's dialog")
      .option('--camera <size>', "the webcam's pixels", '1920x1080')
      .option('--labs <n>', 'how many play at once', count, 2);
    for (const addOwn of OWN_BENCHMARKS.values()) addOwn(benchmark);
    benchmark(
      'taps',
      'times how long each tap touches the phone, on every shipped profile with a stylus',
      benchTaps,
    ).option('--taps <n>', 'how many at least', count, 500);
    benchmark('puzzle-time', 'times a whole puzzle at real speed, against the least time for its taps', benchPuzzleTime)
      .addOption(new Option('--machine <name>', 'only this one').choices(MACHINES))
      .option('--game <name>', 'one that is played by taps alone', 'unruly')
      .option('--missed-taps <share>', 'that the screen misses', Number, 0);
    benchmark('vision', 'reads rendered handheld photos of the real puzzle app', benchVision)
      .option('--photos <n>', 'how many', count, 100)
      .option('--game <name>', 'only this puzzle')
      .addOption(new Option('--look <look...>', 'another kind of picture').choices(LOOKS))
      .option('--keep <folder>', 'save the photos that were not read right');
    benchmark('solver', "solves the puzzle app's hardest presets", benchSolver)
      .option('--puzzles <n>', 'how many of each preset', count, 20)
      .option('--only <game...>', 'just these, each a name or NAME:PRESET');
  },
  smallGame(seed) {
    const [game, { quickest: preset }] = QUICK[seed % QUICK.length]!;
    return { game, seed, deal: true, ...{ preset } };
  },
  truthOn: (bus, rig) => bus.call(judgeTable, { rig }, {}),
  faultOf: ({ job }, { solved }) => (solved ? undefined : `${job} is not solved.`),
  progressOf: ({ gesturesMade }) => '.'.repeat(gesturesMade),
  violationOn: ({ strayTaps }: WorldReport & { strayTaps?: number }, { job }) =>
    strayTaps ? `${job} tapped on something other than its puzzle.` : undefined,
} satisfies Bench<{ solved: boolean }>;
