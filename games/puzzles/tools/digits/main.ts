import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { shippedFile } from '../../../../lib/system/installation.ts';
import { packWeights } from '../../see/digits/network.ts';
import { loadFonts } from './fonts.ts';
import { accuracy, train } from './train.ts';

const { seed, steps, out } = new Command('scripts/train-digits')
  .description('Trains the classifier of digits and signs. The same seed and fonts give the same weights.')
  .option('--seed <n>', 'of every random choice', Number, 1)
  .option('--steps <n>', 'how many examples to learn from', Number, 700_000)
  .option('--out <file>', 'where to write the weights', shippedFile('games', 'puzzles', 'see', 'digits', 'weights.bin'))
  .parse()
  .opts<{ seed: number; steps: number; out: string }>();

const { training, heldOut } = await loadFonts();
const weights = train(training, steps, seed, (step, loss) => console.error(`step ${step}: loss ${loss.toFixed(3)}`));
writeFileSync(out, packWeights(weights));
console.log(JSON.stringify({ trainedFonts: accuracy(weights, training), heldOutFonts: accuracy(weights, heldOut) }));
