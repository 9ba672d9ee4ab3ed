import { type Command, Option } from 'commander';
import { z } from 'zod';
import { Quad } from '../../../contracts/geometry.ts';
import { GAMES } from '../../../contracts/names.ts';
import { GridSize, MAX_GRID_SIDE } from '../../../contracts/scene.ts';
import type { ReadOptions, SolveOptions } from '../read-and-solve.ts';
import { checkedBy, jsonOption } from './options.ts';

function sizeIn(text: string) {
  const [width, height = width, ...rest] = text.split('x').map(Number);
  return rest.length === 0 && { width, height };
}

function cornersIn(text: string) {
  const numbers = text.split(',').map((word) => (word.trim() === '' ? NaN : Number(word)));
  return numbers.length === 8 && [0, 2, 4, 6].map((at) => numbers.slice(at, at + 2));
}

function withReadOptions(command: Command, logSolvePrints: string): Command {
  return command
    .addOption(new Option('--game <game>', 'the game, if it should not be worked out').choices(GAMES))
    .option(
      '--size <size>',
      'the cells along a side, or COLUMNSxROWS',
      checkedBy(GridSize, sizeIn, `Expected a size such as 10 or 8x6, from 2 to ${MAX_GRID_SIDE}`),
    )
    .option(
      '--corners <x,y,x,y,x,y,x,y>',
      "the grid's corners in pixels, clockwise from the top left",
      checkedBy(Quad, cornersIn, 'Expected eight numbers'),
    )
    .addOption(
      new Option('--format <format>', `log-solve prints ${logSolvePrints}`)
        .choices(['text', 'log-solve'])
        .conflicts('json'),
    )
    .addOption(jsonOption());
}

export function addOfflineCommands(program: Command): void {
  program.commandsGroup('Without a lab:');

  withReadOptions(program.command('read'), "that tool's input matrix")
    .description('read the puzzle in each photo')
    .argument('<photo...>', 'a picture, or - for standard input')
    .action(async (photos: string[], options: ReadOptions) =>
      (await import('../read-and-solve.ts')).read(photos, options),
    );

  withReadOptions(program.command('solve'), "that tool's grid and click lines")
    .description('solve each photo, game ID or matrix file')
    .argument('<input...>', 'a picture, a game ID, a text file, or - for standard input')
    .option('--time-ms <ms>', 'the longest search for one input', checkedBy(z.int().positive(), Number), 10_000)
    .option('--overlay <out.png>', 'write the photo with the answer drawn over it')
    .action(async (inputs: string[], options: SolveOptions, command: Command) => {
      if (options.overlay && inputs.length > 1) command.error('error: --overlay takes one photo at a time');
      await (await import('../read-and-solve.ts')).solve(inputs, options);
    });
}
