import { writeFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { z } from 'zod';
import { messageOf } from '../../../../contracts/messages/failure.ts';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { shippedFile } from '../../../../lib/system/installation.ts';
import { checkedBy } from '../../../../lib/terminal/options.ts';
import { DEFAULT_SIZE, RULES } from '../../rules/board.ts';
import { GAME_FORMATS } from '../../rules/formats/formats.ts';
import { RUNGS } from '../../rules/levels.ts';
import { randomWeights } from './fit.ts';
import { ladder } from './ladder.ts';
import { runMatch } from './protocol-match.ts';
import { selfPlay } from './self-play.ts';
import { measureSpeed } from './speed.ts';
import { train } from './train.ts';

const WEIGHTS = shippedFile('games', 'gomoku', 'think', 'weights.bin');
const positive = checkedBy(z.int().positive(), Number);

const program = new Command('scripts/gomoku').description(
  'Measures and trains the Gomoku engine. Each command ends with one line of JSON; progress goes to standard error.',
);

function tool<Args extends unknown[]>(usage: string, description: string, run: (...args: Args) => unknown) {
  return program
    .command(usage)
    .description(description)
    .option('--seed <n>', 'decides all that is random', positive, 1)
    .action(async (...args) => console.log(JSON.stringify(await run(...(args as Args)))));
}

tool('match <first> <second>', 'plays two Gomocup engines, each given as a shell command, against each other', runMatch)
  .option('--openings <file>', 'a list of moves on each line, in place of random level openings')
  .option('--pairs <n>', 'pairs of games; by default one for each opening in the file, or 25', positive)
  .option('--size <n>', 'the points along a side', positive, DEFAULT_SIZE)
  .addOption(new Option('--rule <rule>', 'the rule').choices(RULES).default('freestyle'))
  .option('--time-ms <ms>', 'the time for a move', positive, 100)
  .option('--second-time-ms <ms>', 'another time for the second engine', positive)
  .option('--first-nodes <n>', 'nodes a move for the first engine, in place of time', positive)
  .option('--second-nodes <n>', 'the same for the second', positive)
  .option('--grace-ms <ms>', 'a move that is later than this loses the game', positive, 1000)
  .option('--save <folder>', 'write each game to a file')
  .addOption(new Option('--format <format>', 'of those files').choices(GAME_FORMATS).default('sgf'));

tool('levels', 'plays each level against the one below it', ladder)
  .option('--pairs <n>', 'pairs of games for each', positive, 50)
  .option('--nodes <n>', 'nodes a move at the strongest level', positive, 30_000)
  .addOption(new Option('--only <level...>', 'measure these alone').choices(RUNGS))
  .option('--adaptive', 'play each against the level that adapts instead');

tool('speed', 'times the search, and the start of "tablehand engine"', measureSpeed);

tool('self-play <file>', 'adds games of the engine against itself to a file', selfPlay)
  .option('--games <n>', 'how many', positive, 3000)
  .option('--nodes <n>', 'nodes a move', positive, 2000)
  .option('--weights <file>', 'the weights that play', WEIGHTS);

tool('train <files...>', 'fits the weights to self-play, and keeps the new ones if they beat the old', train)
  .option('--weights <file>', 'the weights to start from, and to replace', WEIGHTS)
  .option('--epochs <n>', 'passes over the games', positive, 4)
  .option('--rate <rate>', 'the first learning rate, which falls to 0', checkedBy(z.number().positive(), Number), 0.005)
  .option('--pairs <n>', 'pairs of games in the match', positive, 100)
  .option('--nodes <n>', 'nodes a move in the match', positive, 2000);

tool(
  'new-weights <file>',
  'writes random weights, to learn from nothing',
  (file: string, { seed }: { seed: number }) => {
    const weights = randomWeights(seededRandom(seed));
    writeFileSync(file, weights, { flag: 'wx' });
    return { weights: weights.length };
  },
);

await program.parseAsync().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
