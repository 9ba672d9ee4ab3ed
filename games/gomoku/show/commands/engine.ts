import type { GameCommand } from '../../../../lib/terminal/facets.ts';
import { levelIn, levelOption } from '../terminal/level.ts';

export default {
  startsAlone: true,
  define: (command) =>
    command
      .description('play Gomoku by the Gomocup protocol, on standard input and output')
      .addOption(levelOption())
      .option('--verbose', 'report each search in a MESSAGE line')
      .action(async (options: { level?: string; verbose?: boolean }) =>
        (await import('../terminal/engine.ts')).runEngine({ level: levelIn(options), verbose: options.verbose }),
      ),
} satisfies GameCommand;
