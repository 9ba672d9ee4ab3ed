import { Option } from 'commander';
import type { GameCommand } from '../../../../lib/terminal/facets.ts';
import { jsonOption } from '../../../../lib/terminal/options.ts';
import { type CoachOptions, recordOptions, RECORDS } from '../terminal/coach-options.ts';

export default {
  startsAlone: true,
  define(command) {
    command
      .description('judge each move of a game of Gomoku, and prove its missed wins and the move that lost')
      .argument('<record...>', RECORDS)
      .addOption(new Option('--sgf', 'print SGF with comments and variations').conflicts('json'))
      .action(async (records: string[], options: CoachOptions) =>
        (await import('../terminal/coach.ts')).reviewEach(records, options),
      );
    for (const option of [...recordOptions(), jsonOption()]) command.addOption(option);
  },
} satisfies GameCommand;
