import { type Command, Option } from 'commander';
import { z } from 'zod';
import { gamesOf, type Plugin, plugins } from '../../../contracts/games/installed.ts';
import { GridSize, MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { loadFacet, loadFacets } from '../../../lib/games/facets.ts';
import type { See } from '../../../lib/imaging/see.ts';
import type { Offline, ReadOptions, SolveOptions } from '../../../lib/terminal/offline.ts';
import { checkedBy, cornersIn, jsonOption } from '../../../lib/terminal/options.ts';
import { bySight } from '../offline/by-sight.ts';
import type { LabelOptions } from '../offline/cases.ts';
import { type Games, read, solve } from '../offline/read-and-solve.ts';
import { addGameOptions } from './game-options.ts';

function sizeIn(text: string) {
  const [width, height = width, ...rest] = text.split(/x/i).map(Number);
  return rest.length === 0 && { width, height };
}

const sizeOption = () =>
  new Option('--size <size>', 'the cells or points along a side, or COLUMNSxROWS').argParser(
    checkedBy(GridSize, sizeIn, `Expected a size such as 10 or 8x6, from 2 to ${MAX_GRID_SIDE}`),
  );

const anyOf = (phrases: string[], lastJoint: string) =>
  [phrases.slice(0, -1).join(', '), phrases.at(-1)].filter(Boolean).join(lastJoint);

function addCommand(program: Command, name: 'read' | 'solve', games: Map<Plugin, Offline>, common: Option[]): Command {
  const usages = [...games].flatMap(([plugin, { usage }]) => (usage[name] ? { plugin, ...usage[name] } : []));
  const formats = usages.flatMap(({ formats }) => formats ?? []);
  const summaries = usages.map(({ summary }) => summary);
  const names = usages.flatMap(({ plugin }) => gamesOf(plugin)).map((game) => game.name);
  const command = program
    .command(name)
    .description(name === 'read' ? `read ${anyOf(summaries, ' or ')} in each photo` : anyOf(summaries, ', or '))
    .addOption(new Option('--game <game>', 'the game, if it should not be worked out').choices(names))
    .addOption(sizeOption())
    .option('--corners <x,y,x,y,x,y,x,y>', "the grid's corners in pixels, clockwise from the top left", cornersIn)
    .addOption(
      new Option('--format <format>', formats.map(({ help }) => help).join('; '))
        .choices(['text', ...formats.flatMap((format) => format.names)])
        .conflicts('json'),
    );
  for (const option of [jsonOption(), ...common]) command.addOption(option);
  addGameOptions(
    command,
    usages.map(({ plugin, options }) => ({ plugin, options: options?.() ?? [] })),
  );
  return command;
}

export async function loadOfflineGames(): Promise<Games> {
  const games = await loadFacets<Offline, Plugin>(plugins(), 'show/terminal/offline');
  for (const plugin of plugins()) {
    const see = games.has(plugin) ? undefined : await loadFacet<See>(plugin, 'see');
    if (see?.read) games.set(plugin, bySight(plugin, see));
  }
  return games;
}

export async function addOfflineCommands(program: Command): Promise<void> {
  const games = await loadOfflineGames();
  addCommand(program, 'read', games, [
    new Option('--debug <dir>', "write a picture of each of vision's stages, even if the reading fails"),
  ])
    .argument('<photo...>', 'a picture, or - for standard input')
    .action((photos: string[], options: ReadOptions) => read(games, photos, options));

  const kinds = ['a picture', ...[...games.values()].flatMap(({ text }) => text?.inPlace?.name ?? []), 'a text file'];
  addCommand(program, 'solve', games, [
    new Option('--time-ms <ms>', 'the longest search for one input')
      .argParser(checkedBy(z.int().positive(), Number))
      .default(10_000),
    new Option('--overlay <out.png>', 'write the photo with the answer drawn over it'),
  ])
    .argument('<input...>', `${kinds.join(', ')}, or - for standard input`)
    .action((inputs: string[], options: SolveOptions, command: Command) => {
      const misuse = [...games.values()].map((game) => game.misuse?.(options, inputs)).find(Boolean);
      if (misuse) command.error(`error: ${misuse}`);
      if (options.overlay && inputs.length > 1) command.error('error: --overlay takes one photo at a time');
      return solve(games, inputs, options);
    });
  addCaseCommands(program, games);
}

function addCaseCommands(program: Command, games: Games): void {
  const names = [...games.keys()].flatMap(gamesOf).map(({ name }) => name);
  program
    .command('label')
    .description('keep each photo with what it really shows, as a case for "score"')
    .argument('<photo...>', 'a picture, or - for standard input')
    .requiredOption('--into <dir>', 'the folder of cases')
    .addOption(new Option('--game <game>', 'the game, if it should not be worked out').choices(names))
    .addOption(sizeOption())
    .option('--as <position>', 'what it shows, as text or a file that "solve" takes; otherwise, what is read')
    .addOption(new Option('--none', 'it shows no game, and must be refused').conflicts(['as', 'game', 'size']))
    .addOption(jsonOption())
    .action(async (photos: string[], options: LabelOptions, command: Command) => {
      if (options.as !== undefined && !options.game) command.error('error: --as needs --game');
      return (await import('../offline/cases.ts')).label(games, photos, options);
    });
  program
    .command('score')
    .description('read a folder of labelled cases, and count those that are right, refused and wrong')
    .argument('<dir...>', 'a folder of cases, which may have folders within it')
    .option('--named', "tell the reader each case's game, as a job does")
    .addOption(jsonOption())
    .action(async (folders: string[], options: { json?: boolean; named?: boolean }) =>
      (await import('../offline/cases.ts')).score(games, folders, options),
    );
}
