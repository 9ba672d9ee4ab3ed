#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { isFailure, messageOf } from '../../contracts/failure.ts';
import { VERSION } from '../runtime/installation.ts';
import { addLabCommands } from './commands/lab.ts';
import { addOfflineCommands } from './commands/offline.ts';
import { addServiceCommands } from './commands/services.ts';
import { flushed, tell } from './terminal.ts';

const WRONG_USAGE = 2;

// Each command imports what it needs only when it runs, so that none pays for the start-up of the others.
const program = new Command('tablehand')
  .description('A camera and a cheap gantry play games on a table.')
  .version(VERSION)
  .exitOverride();
addOfflineCommands(program);
addLabCommands(program);
addServiceCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    tell(messageOf(error));
    process.exitCode = isFailure(error, 'invalid-config') ? WRONG_USAGE : 1;
  }
}
await flushed();
process.exit();
