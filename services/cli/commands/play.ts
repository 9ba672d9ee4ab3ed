import { Argument, type Command, Option } from 'commander';
import { gameNames } from '../../../contracts/games/installed.ts';
import { Deal } from '../../../contracts/lab/simulation.ts';
import type { Game } from '../../../contracts/messages/names.ts';
import { COLOURS, RULES } from '../../../games/gomoku/rules/board.ts';
import { MatchSettings } from '../../../games/gomoku/schemas/match.ts';
import { levelIn, levelOption } from '../../../games/gomoku/show/commands/engine.ts';
import { PileDeal } from '../../../games/sticks/schemas/clearing.ts';
import { addRigCommand, checkedBy } from '../../../lib/terminal/options.ts';
import type { PlayOptions } from '../jobs/play.ts';

type Flags = PlayOptions &
  Partial<PileDeal> &
  Partial<Omit<MatchSettings, 'level' | 'thinkMs'>> & { level?: string; timeMs?: number };

const puzzleOptions = () => [
  new Option('--preset <preset>', 'on a simulated rig, the size and level, such as 14x14dn').argParser(
    checkedBy(Deal.shape.preset),
  ),
];

export const yesOption = () => new Option('-y, --yes', "give up the rig's paused job without asking");

/** What concerns the person's own table, whoever has set the game. */
export const tableOptions = () => [
  new Option('--turn-ends <when>', 'your move counts once the picture is still (the default), or on a button').choices(
    MatchSettings.shape.turnEnds.unwrap().options,
  ),
  new Option('--in-squares', 'stones lie inside the squares, and not on the crossings'),
  new Option('--opponent <who>', "on a simulated rig, who plays the robot's other side").choices(
    Deal.shape.opponent.unwrap().options,
  ),
];

const gomokuOptions = () => [
  new Option('--size <points>', 'the points along a side; on a real rig the camera counts them').argParser(
    checkedBy(MatchSettings.shape.size, Number),
  ),
  new Option('--rule <rule>', 'freestyle by default').choices(RULES),
  new Option('--colour <colour>', "the robot's; white by default, and black moves first").choices(COLOURS),
  levelOption(),
  new Option('--time-ms <ms>', 'the longest thought for one move; 1000 by default').argParser(
    checkedBy(MatchSettings.shape.thinkMs, Number),
  ),
  new Option('--friend', "a friend chooses the robot's moves, by a link that is printed"),
  ...tableOptions(),
  new Option('--stone-mm <mm>', "on a simulated rig, the stones' diameter").argParser(
    checkedBy(Deal.shape.stoneMm, Number),
  ),
  new Option('--tray-stones <n>', 'on a simulated rig, how many stones the tray starts with').argParser(
    checkedBy(Deal.shape.trayStones, Number),
  ),
];

const sticksOptions = () => [
  new Option('--count <n>', 'on a simulated rig, how many sticks; 12 by default').argParser(
    checkedBy(PileDeal.shape.count, Number),
  ),
  new Option('--drop <how>', 'on a simulated rig, how they fall; scattered by default').choices(
    PileDeal.shape.drop.unwrap().options,
  ),
];

export function addPlayCommand(program: Command): void {
  const command = addRigCommand(program, 'play', 'play one game, and wait for its outcome')
    .addArgument(new Argument('<game>', 'the game').choices(gameNames()))
    .option('--id <id>', 'on a simulated rig, the game ID to deal, or the Gomoku moves to start from')
    .option('--seed <n>', 'on a simulated rig, fixes what is dealt and how it lies', checkedBy(Deal.shape.seed, Number))
    .option('--no-deal', 'on a simulated rig, play what already lies on the table')
    .addOption(yesOption());
  const [forPuzzles, forGomoku, forSticks] = [puzzleOptions(), gomokuOptions(), sticksOptions()];
  for (const option of forPuzzles) command.addOption(option.helpGroup('For puzzles:'));
  for (const option of forGomoku) command.addOption(option.helpGroup('For Gomoku:'));
  for (const option of forSticks) command.addOption(option.helpGroup('For sticks:'));

  command.action(async (game: Game, flags: Flags) => {
    const own = game === 'gomoku' ? forGomoku : game === 'sticks' ? forSticks : forPuzzles;
    const foreign = [...forPuzzles, ...forGomoku, ...forSticks].filter((option) => !own.includes(option));
    const misplaced = foreign.find((option) => option.attributeName() in flags);
    if (misplaced) command.error(`error: ${misplaced.long} does not apply to ${game}`);
    const gomoku =
      game === 'gomoku' ? MatchSettings.parse({ ...flags, level: levelIn(flags), thinkMs: flags.timeMs }) : undefined;
    const sticks = (flags.count ?? flags.drop) === undefined ? undefined : PileDeal.parse(flags);
    await (await import('../jobs/play.ts')).play(game, { ...flags, gomoku, sticks });
  });
}
