import { type Command, Option } from 'commander';
import { z } from 'zod';
import { Quad } from '../../../contracts/messages/geometry.ts';
import { GridSize, MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { COLOURS, RULES } from '../../../games/gomoku/rules/board.ts';
import { GAME_FORMATS } from '../../../games/gomoku/rules/formats/formats.ts';
import { levelOption } from '../../../games/gomoku/show/commands/engine.ts';
import { puzzleNames } from '../../../games/puzzles/schemas/names.ts';
import type { ReadOptions, SolveOptions } from '../../../lib/terminal/family.ts';
import { checkedBy, jsonOption } from '../../../lib/terminal/options.ts';

const OFFLINE_GAMES = [...puzzleNames(), 'gomoku', 'sticks'];

const stickPair = checkedBy(
  z.tuple([z.int().positive(), z.int().positive()]),
  (text) => text.split(',').map(Number),
  'Expected the numbers of two sticks, such as 3,7',
);

function sizeIn(text: string) {
  const [width, height = width, ...rest] = text.split(/x/i).map(Number);
  return rest.length === 0 && { width, height };
}

function cornersIn(text: string) {
  const numbers = text.split(',').map((word) => (word.trim() === '' ? NaN : Number(word)));
  return numbers.length === 8 && [0, 2, 4, 6].map((at) => numbers.slice(at, at + 2));
}

function withReadOptions(command: Command, games: readonly string[], formats: string[], formatHelp: string): Command {
  return command
    .addOption(new Option('--game <game>', 'the game, if it should not be worked out').choices(games))
    .option(
      '--size <size>',
      'the cells or points along a side, or COLUMNSxROWS',
      checkedBy(GridSize, sizeIn, `Expected a size such as 10 or 8x6, from 2 to ${MAX_GRID_SIDE}`),
    )
    .option(
      '--corners <x,y,x,y,x,y,x,y>',
      "the grid's corners in pixels, clockwise from the top left",
      checkedBy(Quad, cornersIn, 'Expected eight numbers'),
    )
    .option(
      '--in-squares',
      'Gomoku stones lie inside the squares, and the corners are the middles of the corner squares',
    )
    .addOption(new Option('--format <format>', formatHelp).choices(['text', 'log-solve', ...formats]).conflicts('json'))
    .addOption(jsonOption());
}

export function addOfflineCommands(program: Command): void {
  program.commandsGroup('Without a lab:');

  withReadOptions(program.command('read'), OFFLINE_GAMES, [], "log-solve prints that tool's input matrix")
    .description('read the puzzle, the Gomoku board or the pile of sticks in each photo')
    .argument('<photo...>', 'a picture, or - for standard input')
    .option('--debug <dir>', "write a picture of each of vision's stages, even if the reading fails")
    .action(async (photos: string[], options: ReadOptions) =>
      (await import('../offline/read-and-solve.ts')).read(photos, options),
    );

  const formatHelp = "log-solve prints that tool's grid and click lines; the others, a Gomoku game with the move made";
  withReadOptions(program.command('solve'), OFFLINE_GAMES, GAME_FORMATS, formatHelp)
    .description('solve each puzzle, find the move in each Gomoku position, or order each pile of sticks')
    .argument('<input...>', 'a picture, a game ID, a list of moves, a text file, or - for standard input')
    .addOption(new Option('--rule <rule>', "Gomoku's rule; freestyle unless the file names another").choices(RULES))
    .addOption(
      new Option('--to-move <colour>', 'in a photo of a board, if the counts of stones do not tell').choices(COLOURS),
    )
    .addOption(levelOption())
    .option('--threats-only', 'look only for a Gomoku win by continuous fours and threes')
    .option(
      '--max-nodes <n>',
      'the most Gomoku positions to search for one input',
      checkedBy(z.int().positive(), Number),
    )
    .option('--time-ms <ms>', 'the longest search for one input', checkedBy(z.int().positive(), Number), 10_000)
    .option('--overlay <out.png>', 'write the photo with the answer drawn over it')
    .addOption(
      new Option('--dot <out.dot>', 'write which stick lies on which, for Graphviz').implies({ game: 'sticks' }),
    )
    .addOption(
      new Option('--flip <a,b>', 'turn the crossing of two sticks the other way up; may be repeated')
        .argParser((text, earlier: unknown[] = []) => [...earlier, stickPair(text)])
        .implies({ game: 'sticks' }),
    )
    .option('--gcode <out.gcode>', "write the puzzle's taps as a file of G-code")
    .addOption(new Option('--profile <profile>', 'for --gcode, the rig profile').env('TABLEHAND_PROFILE'))
    .option(
      '--grid-mm <x,y,x,y,x,y,x,y>',
      "for --gcode, the grid's corners on the table, from its top left; otherwise the photo is the rig camera's",
      checkedBy(Quad, cornersIn, 'Expected eight numbers'),
    )
    .action(async (inputs: string[], options: SolveOptions, command: Command) => {
      if (options.gcode && (inputs.length > 1 || !options.profile)) {
        command.error('error: --gcode takes one puzzle at a time, and needs --profile');
      }
      if ((options.dot || options.flip) && (inputs.length > 1 || options.game !== 'sticks')) {
        command.error('error: --dot and --flip take one pile of sticks at a time');
      }
      if (options.overlay && inputs.length > 1) command.error('error: --overlay takes one photo at a time');
      await (await import('../offline/read-and-solve.ts')).solve(inputs, options);
    });
}
