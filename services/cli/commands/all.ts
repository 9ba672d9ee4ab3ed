import type { Command } from 'commander';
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
}
