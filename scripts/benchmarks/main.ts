import { Command, Option } from 'commander';
import { GAME_FOLDERS } from '../../games/index.ts';
import { loadGames } from '../../lib/games/load.ts';
import { benchClassroom, PLANTED } from './classroom/classroom.ts';
import { count, loadBenches } from './facet.ts';
import { benchAlarms } from './faults/alarms.ts';
import { benchFaults } from './faults/campaign.ts';
import { FAULTS } from './faults/faults.ts';
import { STOP_TIMES } from './faults/stops.ts';
import { benchFirstRun } from './first-run.ts';
import { benchLiveView } from './live-view.ts';
import { benchMemory } from './memory.ts';
import { benchPlacement } from './placement.ts';
import { benchReading } from './reading.ts';
import { benchScale } from './scale.ts';
import { benchSoak } from './soak.ts';
import { benchStop } from './stop.ts';
import { benchUnseen } from './unseen.ts';

await loadGames(GAME_FOLDERS);
const benches = await loadBenches();
const kinds = [...benches.keys()];

const program = new Command('scripts/bench').description('Measures Tablehand. Progress goes to standard error.');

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

for (const bench of benches.values()) bench.addBenchmarks(benchmark);

benchmark('reading', 'times the reading of generated 1280x720 JPEG frames, beside their decoding', benchReading).option(
  '--frames <n>',
  'how many of each kind',
  count,
  40,
);
benchmark('unseen', 'reads generated pictures in styles and fonts that training never saw', benchUnseen)
  .option('--pictures <n>', 'how many unspoilt ones of games; near misses and spoilt ones come on top', count, 1000)
  .option('--only <source...>', 'just the pictures of these plug-ins, or of "strangers"')
  .option('--keep <folder>', 'save the failures, as cases for "tablehand score"');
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
  .addOption(new Option('--games <kind...>', 'one lab plays each').choices(kinds).default([...kinds, kinds[0]]))
  .addOption(new Option('--only <fault...>', 'just these, in this order').choices(Object.keys(FAULTS)))
  .addOption(new Option('--stop <when>', 'stop the rig at each fault; by default, at every second').choices(STOP_TIMES))
  .option('--speed <n>', "the simulator's", Number, 1);
benchmark('alarms', 'breaks each part of an idle lab, and times how soon that shows', benchAlarms);
benchmark('scale', 'plays on many simulated rigs at once, and kills some of their shared workers', benchScale).option(
  '--rigs <n>',
  'how many',
  count,
  8,
);
benchmark(
  'classroom',
  "queues games for a class's own programs, some of them faulty, and kills the lab",
  benchClassroom,
)
  .option('--users <n>', 'how many; six have every kind of program', count, 30)
  .option('--jobs <n>', 'how many in all', count, 300)
  .option('--rigs <n>', 'how many simulated rigs', count, 4)
  .option('--stops <n>', 'how often a student presses Stop, at most', count, 100)
  .addOption(new Option('--plant <fault>', 'a fault that the run must find').choices(PLANTED));
benchmark('soak', "follows each service's memory over many jobs and frames, and then the idle lab", benchSoak)
  .option('--jobs <n>', 'how many', count, 100)
  .option('--frames <n>', 'how many at least', Number, 10_000)
  .option('--idle <seconds>', 'how long the idle lab is watched', Number, 40);
benchmark('memory', 'weighs the idle lab: when it is new, and after a game of each kind', benchMemory).option(
  '--speed <n>',
  "the simulator's",
  Number,
  1,
);
benchmark('first-run', 'times how soon a visitor has seen each kind of game, in Chromium', benchFirstRun);
benchmark('live-view', 'watches a simulated job with five viewers, and then beside stalled ones', benchLiveView)
  .option('--seconds <n>', 'how long each half lasts', count, 15)
  .option('--viewers <n>', 'how many that keep up', count, 5);

await program.parseAsync();
