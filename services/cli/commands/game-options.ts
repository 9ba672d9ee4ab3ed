// The options that games add to a command.
import type { Command, Option } from 'commander';
import { type Plugin, pluginOf } from '../../../contracts/games/installed.ts';

/** A command can have each flag once. One that several games have is that of the game which the arguments name. */
export function addGameOptions(command: Command, games: { plugin: Plugin; options: Option[] }[]): Option[] {
  const named = games.find(({ plugin }) => process.argv.some((word) => pluginOf(word) === plugin))?.options ?? [];
  const taken = (options: readonly Option[], { long }: Option) => options.find((other) => other.long === long);
  const common = command.options.length;
  for (const option of games.flatMap(({ options }) => options)) {
    if ((taken(named, option) ?? option) === option && !taken(command.options, option)) command.addOption(option);
  }
  return command.options.slice(common);
}
