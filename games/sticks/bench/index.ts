import { Option } from 'commander';
import { inspectWorld } from '../../../contracts/subjects/index.ts';
import { type Bench, count } from '../../../scripts/benchmarks/facet.ts';
import type { SticksJob } from '../schemas/clearing.ts';
import type { PileWorld } from '../simulate/fields.ts';
import { benchClearing } from './clearing.ts';
import { benchForesight } from './foresight.ts';
import { benchLifts } from './lifts.ts';
import { benchSticks } from './sticks.ts';

export default {
  addBenchmarks(benchmark) {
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
        new Option('--set <size>', "full-size sticks, or the simulated lab's")
          .choices(['full', 'small'])
          .default('full'),
      )
      .option('--processes <n>', 'by default, one for each core', count)
      .option('--keep <folder>', "save the camera's pictures")
      .addOption(new Option('--share <index/processes>').hideHelp());
    benchmark(
      'foresight',
      'searches the true physics of scattered piles for the least disturbing order',
      benchForesight,
    )
      .option('--piles <n>', 'how many, on every second seed', count, 5)
      .option('--sticks <n>', 'how many in each', count, 15);
    benchmark('lifts', "clears simulated piles of sticks in the solver's order, and in a baseline's", benchLifts)
      .option('--piles <n>', 'how many of each size', count, 10)
      .option('--true-geometry', 'give the solver the piles themselves, and not pictures');
  },
  smallGame: (seed, isShort) => ({
    game: 'sticks',
    seed,
    deal: true,
    sticks: { count: isShort ? 2 : 6, drop: 'scattered' },
  }),
  truthOn: (bus, rig) => bus.call(inspectWorld, { rig }, {}),
  faultOf: ({ job }, { sticks }) => (sticks?.sticks.length === 0 ? undefined : `${job} has not cleared its pile.`),
  progressOf: ({ clearing }: SticksJob) => '.'.repeat(clearing!.lifted),
} satisfies Bench<PileWorld>;
