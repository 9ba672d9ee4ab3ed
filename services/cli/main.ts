#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { isFailure } from '../../contracts/messages/failure.ts';
import { GAME_FOLDERS } from '../../games/index.ts';
import { loadFacets } from '../../lib/games/facets.ts';
import { VERSION } from '../../lib/system/installation.ts';
import type { GameCommand } from '../../lib/terminal/facets.ts';
import { flushed, tell, tellFailure } from '../../lib/terminal/terminal.ts';

const WRONG_USAGE = 2;

const newProgram = () =>
  new Command('tablehand')
    .description('A camera and a cheap gantry play games on a table.')
    .version(VERSION)
    .configureOutput({ outputError: (text) => tell(text.trimEnd()) })
    .exitOverride();

/**
 * Other commands' schemas are much of the start-up, which a tournament manager times and a script repeats. So the
 * program has as little as `name` needs, and each command imports its work only when it runs.
 */
async function programFor(name = ''): Promise<Command> {
  const program = newProgram();
  const folders = /^[a-z][\w-]*$/.test(name) ? GAME_FOLDERS.map((folder) => ({ folder })) : [];
  const [ofGame] = (await loadFacets<GameCommand>(folders, `show/commands/${name}`)).values();
  // A stop must not fail, or wait, for the sake of a game from outside.
  const outside = name === 'stop' ? '' : process.env.TABLEHAND_GAMES;
  if (!ofGame?.startsAlone) await (await import('../../lib/games/load.ts')).loadGames(GAME_FOLDERS, outside);

  if (ofGame) ofGame.define(program.command(name));
  else if (name === 'stop') (await import('./commands/lab.ts')).addLabCommands(program);
  else if (name === 'play') await (await import('./commands/play.ts')).addPlayCommand(program);
  else if (['read', 'solve'].includes(name)) await (await import('./commands/offline.ts')).addOfflineCommands(program);
  else {
    const { addAllCommands, hasCommand } = await import('./commands/all.ts');
    const plain = newProgram();
    await addAllCommands(plain, { withGames: false });
    if (hasCommand(plain, name)) return plain;
    await addAllCommands(program);
  }
  return program;
}

try {
  await (await programFor(process.argv[2])).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    tellFailure(error);
    process.exitCode = isFailure(error, 'invalid-config') ? WRONG_USAGE : 1;
  }
}
await flushed();
process.exit();
