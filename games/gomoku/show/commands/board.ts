import { Option } from 'commander';
import { z } from 'zod';
import type { GameCommand } from '../../../../lib/terminal/facets.ts';
import { checkedBy } from '../../../../lib/terminal/options.ts';
import { DEFAULT_SIZE } from '../../rules/board.ts';
import { MAX_STONE_MM, MIN_STONE_MM } from '../../rules/layout.ts';
import { BoardSize } from '../../schemas/messages.ts';
import { PAPERS } from '../printing/pages.ts';
import type { BoardOptions } from '../printing/print-board.ts';

const Side = z.number().min(100).max(2000);
const bedIn = checkedBy(
  z.tuple([Side, Side]),
  (text) => text.split(/x/i).map(Number),
  'expected WIDTHxDEPTH, each from 100 to 2000 mm',
);
const stoneIn = checkedBy(
  z.number().min(MIN_STONE_MM).max(MAX_STONE_MM),
  Number,
  `expected ${MIN_STONE_MM} to ${MAX_STONE_MM} mm`,
);
const fileIn = checkedBy(z.string().regex(/\.(pdf|svg)$/i, 'expected a name that ends in .pdf or .svg'));

export default {
  startsAlone: true,
  define: (command) =>
    command
      .description('make a Gomoku board to print, with its tray and the bed markers')
      .option('--size <points>', 'the points along a side', checkedBy(BoardSize, Number), DEFAULT_SIZE)
      .addOption(
        new Option('--bed <WxD>', 'what the tool can reach, in mm').argParser(bedIn).default([220, 220], '220x220'),
      )
      .option('--stone-mm <mm>', "the stones' diameter; by default 12, or the largest that fits", stoneIn)
      .option('--in-squares', 'stones lie inside the squares, and not on the crossings')
      .option('--no-markers', 'leave out the bed markers')
      .addOption(new Option('--paper <paper>', 'a larger board is tiled').choices(Object.keys(PAPERS)).default('a4'))
      .option('-o, --output <file>', 'a PDF, or an SVG for each page', fileIn, 'board.pdf')
      .action(async (options: BoardOptions) => (await import('../printing/print-board.ts')).printBoard(options)),
} satisfies GameCommand;
