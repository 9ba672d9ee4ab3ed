#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { isFailure, problemOf } from '../../contracts/messages/failure.ts';
import { addEngineCommand } from '../../games/gomoku/show/commands/engine.ts';
import { GAME_FOLDERS } from '../../games/index.ts';
import { VERSION } from '../../lib/system/installation.ts';
import { explain } from '../../lib/terminal/remedies.ts';
import { flushed, tell } from '../../lib/terminal/terminal.ts';

const WRONG_USAGE = 2;

// Each command imports what it needs only when it runs, so that none pays for the start-up of the others.
const program = new Command('tablehand')
  .description('A camera and a cheap gantry play games on a table.')
  .version(VERSION)
  .configureOutput({ outputError: (text) => tell(text.trimEnd()) })
  .exitOverride();
// The other commands' schemas are much of the start-up, which a tournament manager times and a script repeats.
const command = process.argv[2];
if (command !== 'engine') await (await import('../../lib/games/load.ts')).loadGames(GAME_FOLDERS);
if (command === 'engine') addEngineCommand(program);
else if (command === 'read' || command === 'solve') (await import('./commands/offline.ts')).addOfflineCommands(program);
else (await import('./commands/all.ts')).addAllCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    tell(explain(problemOf(error)));
    process.exitCode = isFailure(error, 'invalid-config') ? WRONG_USAGE : 1;
  }
}
await flushed();
process.exit();
