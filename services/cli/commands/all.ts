import type { Command } from 'commander';
import { SERVICES } from '../../../contracts/messages/names.ts';
import { jsonOption } from '../../../lib/terminal/options.ts';
import { tell } from '../../../lib/terminal/terminal.ts';
import { unknownVariables } from '../up/unknown-variables.ts';
import { addAccountCommands } from './accounts.ts';
import { addBringUpCommands } from './bring-up.ts';
import { addConnectingCommands } from './connecting.ts';
import { addLabCommands } from './lab.ts';
import { addServiceCommands } from './services.ts';
import { addTournamentCommands } from './tournaments.ts';

/** Without `withGames`, only the commands to which no game adds anything, so that no facet is loaded for them. */
export async function addAllCommands(program: Command, { withGames = true } = {}): Promise<void> {
  const ofGames = withGames ? await (await import('./of-games.ts')).loadCommandsOfGames() : undefined;

  program.commandsGroup('Without a lab:');
  if (ofGames) await (await import('./offline.ts')).addOfflineCommands(program);
  program
    .command('replay')
    .description("run a recording's frames through today's vision and solver, and report what comes out otherwise")
    .argument('<recording...>', "a job's ZIP from the history, the folder that it unpacks to, or - for standard input")
    .addOption(jsonOption())
    .action(async (inputs: string[], options: { json?: boolean }) =>
      (await import('../replay/replay.ts')).replay(inputs, options),
    );

  program.commandsGroup('On a running lab:');
  if (ofGames) await (await import('./play.ts')).addPlayCommand(program);
  addLabCommands(program);
  addAccountCommands(program);
  addTournamentCommands(program);
  addConnectingCommands(program);
  addBringUpCommands(program);
  addServiceCommands(program);

  for (const { name, title, facet } of ofGames ?? []) {
    if (hasCommand(program, name)) tell(`The command "${name}" of ${title} is left out, since that name is taken.`);
    else facet.define(program.command(name).helpGroup(facet.needsLab ? 'On a running lab:' : 'Without a lab:'));
  }
  program.hook('preAction', (_program, command) => {
    // The services of "tablehand up", which have a channel to it, would each say it again.
    if (!['up', ...SERVICES].includes(command.name()) || process.connected) return;
    for (const name of unknownVariables(process.env)) tell(`${name} is no setting, and has no effect; see --help.`);
  });
}

export const hasCommand = (program: Command, name: string): boolean =>
  program.commands.some((command) => [command.name(), ...command.aliases()].includes(name));
