import type { Command } from 'commander';
import { jsonOption } from '../../../lib/terminal/options.ts';

export function addReplayCommand(program: Command): void {
  program
    .command('replay')
    .description("run a recording's frames through today's vision and solver, and report what comes out otherwise")
    .argument('<recording...>', "a job's ZIP from the history, the folder that it unpacks to, or - for standard input")
    .addOption(jsonOption())
    .action(async (inputs: string[], options: { json?: boolean }) =>
      (await import('../replay/replay.ts')).replay(inputs, options),
    );
}
