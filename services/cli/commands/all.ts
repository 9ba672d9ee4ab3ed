import type { Command } from 'commander';
import { SERVICES } from '../../../contracts/messages/names.ts';
import { addBoardCommand } from '../../../games/gomoku/show/commands/board.ts';
import { addEngineCommand } from '../../../games/gomoku/show/commands/engine.ts';
import { tell } from '../../../lib/terminal/terminal.ts';
import { unknownVariables } from '../up/unknown-variables.ts';
import { addLabCommands } from './lab.ts';
import { addOfflineCommands } from './offline.ts';
import { addReplayCommand } from './replay.ts';
import { addServiceCommands } from './services.ts';

export function addAllCommands(program: Command): void {
  addOfflineCommands(program);
  addReplayCommand(program);
  addEngineCommand(program);
  addBoardCommand(program);
  addLabCommands(program);
  addServiceCommands(program);
  program.hook('preAction', (_program, command) => {
    // The services of "tablehand up", which have a channel to it, would each say it again.
    if (!['up', ...SERVICES].includes(command.name()) || process.connected) return;
    for (const name of unknownVariables(process.env)) tell(`${name} is no setting, and has no effect; see --help.`);
  });
}
