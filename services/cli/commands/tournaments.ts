import { type Command, InvalidArgumentError, Option } from 'commander';
import { TimeControl } from '../../../contracts/games/clock.ts';
import { Player } from '../../../contracts/games/duel.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { TournamentPlan } from '../../../contracts/tournaments/tournament.ts';
import type { LabOptions } from '../../../lib/terminal/connect.ts';
import { addLabCommand, checkedBy, numberIn } from '../../../lib/terminal/options.ts';
import type { EnterOptions, NewOptions, ShowOptions } from '../tournaments/tournaments.ts';
import { jsonOrText } from './schema-flags.ts';

const load = () => import('../tournaments/tournaments.ts');

const inSeconds = (field: keyof TimeControl, expected: string) =>
  checkedBy(TimeControl.shape[field], (text) => Math.round(1000 * numberIn(text)), `Expected ${expected} seconds`);

function addSetting(text: string, earlier: object = {}): object {
  const [, name, value] = /^(\w+)=(.+)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Expected a name, = and a value, such as size=9.');
  return { ...earlier, [name]: jsonOrText(value!) };
}

export function addTournamentCommands(program: Command): void {
  const tournament = program.command('tournament').description('hold a round robin of programs');
  const named = (name: string, description: string) =>
    addLabCommand(tournament, name, description).argument('<tournament>', 'its name', checkedBy(Name));
  const { meetings, patienceS } = TournamentPlan.shape;

  addLabCommand(tournament, 'list', "list the lab's tournaments").action(async (options: LabOptions) =>
    (await load()).list(options),
  );

  named('new', 'open a tournament for entries')
    .argument('<game>', 'such as a board game for two', checkedBy(Name))
    .option('--set <name=value>', "one of the game's settings; may be repeated", addSetting)
    .option('--meetings <n>', 'how often each pair plays (default 2)', checkedBy(meetings, numberIn))
    .option('--clock <seconds>', 'for each side in a game (default 60)', inSeconds('totalMs', '0.1 to 3600'))
    .option('--increment <seconds>', 'added after each move (default 1)', inSeconds('incrementMs', '0 to 60'))
    .option('--patience <seconds>', 'how long a program may be away (default 30)', checkedBy(patienceS, numberIn))
    .option('--rig <rig>', 'play on this rig, and not on virtual boards', checkedBy(Name))
    .action(async (name: string, game: string, options: NewOptions) => (await load()).create(name, game, options));

  named('enter', "enter a program, or the lab's engine")
    .option('--program <name>', 'the name under which it joins the lab', checkedBy(Name))
    .option('--owner <account>', "whose program it is, if not the caller's", checkedBy(Name))
    .addOption(
      new Option('--level <n>', "the lab's engine, at this level")
        .argParser(checkedBy(Player.shape.level, numberIn))
        .conflicts(['program', 'owner']),
    )
    .option('--name <text>', 'what the table calls it', checkedBy(Player.shape.name))
    .action(async (name: string, options: EnterOptions) => (await load()).enter(name, options));

  named('withdraw', 'take an entrant out, before the start')
    .argument('<entrant>', 'its name in the table', checkedBy(Player.shape.name))
    .action(async (name: string, entrant: string, options: LabOptions) =>
      (await load()).withdraw(name, entrant, options),
    );

  named('start', 'close the entries and play, or go on after a pause; wait for the table')
    .option('--no-wait', 'return as soon as it runs')
    .action(async (name: string, options: LabOptions & { wait: boolean }) => (await load()).start(name, options));

  named('show', 'print the table')
    .option('--games', 'the games, in place of the table')
    .addOption(new Option('--csv', 'for a spreadsheet').conflicts('json'))
    .action(async (name: string, options: ShowOptions) => (await load()).show(name, options));

  named('pause', 'let the games under way end, and begin no other').action(async (name: string, options: LabOptions) =>
    (await load()).pause(name, options),
  );

  named('delete', 'delete its table; its games stay in the history')
    .option('-y, --yes', 'delete without asking')
    .action(async (name: string, options: LabOptions & { yes?: boolean }) => (await load()).remove(name, options));
}
