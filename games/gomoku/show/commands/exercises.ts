import { Option } from 'commander';
import { z } from 'zod';
import type { GameCommand } from '../../../../lib/terminal/facets.ts';
import { checkedBy, jsonOption, numberIn } from '../../../../lib/terminal/options.ts';
import { COLOURS } from '../../rules/board.ts';
import { ExerciseRequest } from '../../schemas/coach.ts';
import { type CoachOptions, recordOptions, RECORDS } from '../terminal/coach-options.ts';

const { moves, seed } = ExerciseRequest.shape;

export default {
  startsAlone: true,
  define(command) {
    command
      .description('print Gomoku exercises: the blunders in your records, or else new forced wins')
      .argument('[record...]', RECORDS)
      .addOption(new Option('--player <colour>', 'whose blunders; both by default').choices(COLOURS))
      .option('--moves <n>', 'the length of the new wins, from 2 to 10', checkedBy(moves, numberIn), 4)
      .option('--count <n>', 'how many new wins', checkedBy(z.int().min(1).max(1000), numberIn), 1)
      .option('--seed <n>', 'the same seed gives the same wins; random by default', checkedBy(seed, numberIn))
      .addOption(new Option('--sgf', 'print each as SGF, with its solution as the moves').conflicts('json'))
      .action(async (records: string[], options: CoachOptions) =>
        (await import('../terminal/coach.ts')).printExercises(records, options),
      );
    for (const option of [...recordOptions(), jsonOption()]) command.addOption(option);
  },
} satisfies GameCommand;
