import { Option } from 'commander';
import { z } from 'zod';
import { checkedBy, numberIn } from '../../../../lib/terminal/options.ts';
import { type Colour, type Rule, RULES } from '../../rules/board.ts';
import { ReviewRequest } from '../../schemas/coach.ts';
import { BoardSize } from '../../schemas/messages.ts';

export interface CoachOptions {
  rule?: Rule;
  size?: number;
  timeMs: number;
  json?: boolean;
  sgf?: boolean;
  player?: Colour;
  moves?: number;
  count?: number;
  seed?: number;
}

export const RECORDS = 'a list of moves, a file of SGF or .psq, or - for standard input';

export const variantOptions = (): Option[] => [
  new Option('--rule <rule>', 'freestyle unless the file names another').choices(RULES),
  new Option('--size <points>', 'the points along a side; 15 unless the file names it').argParser(
    checkedBy(BoardSize, numberIn),
  ),
];

export const recordOptions = (): Option[] => [
  ...variantOptions(),
  new Option('--time-ms <ms>', 'how long to think about one whole game')
    .argParser(checkedBy(z.int().positive(), numberIn))
    .default(ReviewRequest.shape.budgetMs.parse(undefined)),
];
