import { type Command, Option } from 'commander';
import { STRONGEST_LEVEL } from '../../rules/board.ts';

const LEVELS = Array.from({ length: STRONGEST_LEVEL }, (_, index) => String(index + 1));

export const levelOption = (): Option =>
  new Option('--level <level>', `Gomoku's strength; ${STRONGEST_LEVEL}, the default, is the greatest`).choices(LEVELS);

export const levelIn = ({ level }: { level?: string }): number => Number(level ?? STRONGEST_LEVEL);

export function addEngineCommand(program: Command): void {
  program
    .command('engine')
    .description('play Gomoku by the Gomocup protocol, on standard input and output')
    .addOption(levelOption())
    .option('--verbose', 'report each search in a MESSAGE line')
    .action(async (options: { level?: string; verbose?: boolean }) =>
      (await import('../terminal/engine.ts')).runEngine({ level: levelIn(options), verbose: options.verbose }),
    );
}
