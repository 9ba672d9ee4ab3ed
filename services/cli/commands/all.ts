import type { Command } from 'commander';
import { SERVICES } from '../../../contracts/names.ts';
import { tell } from '../terminal.ts';
import { unknownVariables } from '../unknown-variables.ts';
import { addBoardCommand } from './board.ts';
import { addEngineCommand } from './engine.ts';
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
