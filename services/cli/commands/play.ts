import { Argument, type Command, Option } from 'commander';
import { gameNames, type Plugin, pluginOf, plugins } from '../../../contracts/games/installed.ts';
import { LimitS } from '../../../contracts/jobs/queue.ts';
import { JobLabel } from '../../../contracts/jobs/job.ts';
import { PlayRequest } from '../../../contracts/lab/operator.ts';
import { CommonDeal } from '../../../contracts/lab/simulation.ts';
import { validate } from '../../../contracts/messages/failure.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { JobPrograms } from '../../../contracts/programs/program.ts';
import { loadFacets } from '../../../lib/games/facets.ts';
import type { Terminal } from '../../../lib/terminal/facets.ts';
import { addRigCommand, checkedBy, numberIn } from '../../../lib/terminal/options.ts';
import { opponentOption, yesOption } from '../../../lib/terminal/play-options.ts';
import { addGameOptions } from './game-options.ts';
import { flagsFromSchemas, settingsOf } from './schema-flags.ts';

export async function addPlayCommand(program: Command): Promise<void> {
  const terminals = await loadFacets<Terminal, Plugin>(plugins(), 'show/terminal');
  const games = plugins().map((plugin) => {
    const flags = terminals.get(plugin)?.flags ?? flagsFromSchemas(plugin);
    const options = flags.options().map((option) => option.helpGroup(flags.heading ?? `For ${plugin.title}:`));
    return { plugin, flags, options };
  });
  const ids = games.flatMap(({ flags }) => flags.id ?? []).join(', or ');

  const command = addRigCommand(program, 'play', 'play one game, and wait for its outcome')
    // The running lab may have further games, so the choices are only shown here.
    .addArgument(new Argument('<game>', 'the game').choices(gameNames()).argParser(String))
    .option('--id <id>', `on a simulated rig, ${ids}`)
    .option(
      '--seed <n>',
      'on a simulated rig, fixes what is dealt and how it lies',
      checkedBy(CommonDeal.shape.seed, Number),
    )
    .option('--no-deal', 'on a simulated rig, play what already lies on the table')
    .option('--queue', "wait in the rig's queue, in place of failing if the rig is busy")
    .addOption(
      new Option('--limit-s <seconds>', "how long the queued job may keep the rig; the lab's limit by default")
        .argParser(checkedBy(LimitS, numberIn))
        .implies({ queue: true }),
    )
    .addOption(new Option('--no-wait', 'return as soon as the job is in the queue').implies({ queue: true }))
    .option('--solver <name>', 'a program of yours that has joined decides what to do', checkedBy(Name))
    .option('--reader <name>', 'a program of yours that has joined reads each picture too', checkedBy(Name))
    .option(
      '--answer-ms <ms>',
      "a program's time for each answer; 10000 by default",
      checkedBy(JobPrograms.shape.answerMs, Number),
    )
    .option('--label <text>', 'what you call the job', checkedBy(JobLabel))
    .addOption(yesOption());
  const added = addGameOptions(command, games);
  if (!added.some(({ long }) => long === '--opponent')) command.addOption(opponentOption());

  command.action(async (game: string, given: Record<string, unknown>) => {
    const { borrowGame, play } = await import('../jobs/play.ts');
    const own = games.find(({ plugin }) => plugin === pluginOf(game));
    if (!own && !(await borrowGame(game, given))) {
      const choices = `Allowed choices are ${gameNames().join(', ')}.`;
      command.error(`error: command-argument value '${game}' is invalid for argument 'game'. ${choices}`);
    }
    const applying = (own?.options ?? [opponentOption()]).map((option) => option.attributeName());
    const misplaced = added.find(
      (option) => option.attributeName() in given && !applying.includes(option.attributeName()),
    );
    if (misplaced) command.error(`error: ${misplaced.long} does not apply to ${game}`);

    const names = [...Object.keys({ ...CommonDeal.shape, ...(own && settingsOf(own.plugin)) }), 'deal', 'label'];
    const request = { ...Object.fromEntries(names.map((name) => [name, given[name]])), ...own?.flags.request?.(given) };
    const { solver, reader, answerMs } = given;
    const programs = (solver ?? reader) ? { solver, reader, answerMs } : undefined;
    const whole = validate(PlayRequest, { ...request, game, programs }, 'The request', 'invalid-config');
    await play(whole, given, () => own?.flags.solver?.(given));
  });
}
