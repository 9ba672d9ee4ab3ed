import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { range } from '../../../../lib/geometry/statistics.ts';
import { generatePicture } from './pictures/generate.ts';
import { train } from './train.ts';

const program = new Command('scripts/boards').description('Generates pictures of boards, and trains their reader.');

program
  .command('train')
  .description('trains the network that tells stones, on generated pictures')
  .option('--pictures <n>', 'how many', Number, 3600)
  .option('--epochs <n>', 'how often each is studied', Number, 8)
  .option('--seed <n>', 'from 1; the same seed gives the same weights', Number, 1)
  .option('--out <file>', 'where the weights go', 'games/gomoku/see/board/weights.bin')
  .action(train);

program
  .command('pictures <folder>')
  .description('writes generated photos, and their truth as labels.json')
  .option('--pictures <n>', 'how many', Number, 12)
  .option('--first-seed <n>', 'where the seeds begin', Number, 1)
  .option('--in-squares', 'put the stones inside the squares')
  .option('--hands', 'put a hand, a head or another thing over each board')
  .action(async (folder: string, options: { pictures: number; firstSeed: number; inSquares?: true; hands?: true }) => {
    await mkdir(folder, { recursive: true });
    const cases = [];
    for (const seed of range(options.pictures, options.firstSeed)) {
      const order = { inSquares: options.inSquares, hasIntruder: options.hands };
      const { jpeg, size, rows, corners } = await generatePicture(seed, order);
      await writeFile(join(folder, `${seed}.jpg`), jpeg);
      cases.push({ file: `${seed}.jpg`, size, rows, corners, hand: options.hands });
    }
    await writeFile(join(folder, 'labels.json'), JSON.stringify({ cases }));
  });

await program.parseAsync();
