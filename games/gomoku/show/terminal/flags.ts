import { Option } from 'commander';
import type { PlayFlags } from '../../../../lib/terminal/facets.ts';
import { checkedBy } from '../../../../lib/terminal/options.ts';
import { opponentOption } from '../../../../lib/terminal/play-options.ts';
import { COLOURS, RULES } from '../../rules/board.ts';
import type { Variant } from '../../rules/game.ts';
import { TABLE_OPENINGS } from '../../rules/openings/at-table.ts';
import { MatchSettings } from '../../schemas/match.ts';
import { BoardDeal } from '../../simulate/fields.ts';
import { levelIn, levelOption } from './level.ts';

export const inSquaresOption = (): Option =>
  new Option('--in-squares', 'stones lie inside the squares, and not on the crossings');

/** What concerns the person's own table, whoever has set the game. */
export const tableOptions = (): Option[] => [
  new Option('--turn-ends <when>', 'your move counts once the picture is still (the default), or on a button').choices(
    MatchSettings.shape.turnEnds.unwrap().options,
  ),
  inSquaresOption(),
  opponentOption(),
];

export const engineOption = (): Option =>
  new Option('--engine <command>', "a Gomocup engine, run on this computer, chooses the robot's moves");

export const flags: PlayFlags<{ level?: string; timeMs?: number; engine?: string } & Variant> = {
  id: 'the Gomoku moves to start from',
  options: () => [
    new Option('--size <points>', 'the points along a side; on a real rig the camera counts them').argParser(
      checkedBy(MatchSettings.shape.size, Number),
    ),
    new Option('--rule <rule>', 'freestyle by default').choices(RULES),
    new Option('--opening <rule>', 'black places three stones, and the other may then swap').choices(TABLE_OPENINGS),
    new Option('--colour <colour>', "the robot's; white by default, and black moves first").choices(COLOURS),
    levelOption(),
    new Option('--time-ms <ms>', 'the longest thought for one move; 1000 by default').argParser(
      checkedBy(MatchSettings.shape.thinkMs, Number),
    ),
    engineOption().conflicts(['friend', 'level', 'solver', 'wait']),
    new Option('--friend', "a friend chooses the robot's moves, by a link that is printed"),
    ...tableOptions(),
    new Option('--stone-mm <mm>', "on a simulated rig, the stones' diameter").argParser(
      checkedBy(BoardDeal.shape.stoneMm, Number),
    ),
    new Option('--tray-stones <n>', 'on a simulated rig, how many stones the tray starts with').argParser(
      checkedBy(BoardDeal.shape.trayStones, Number),
    ),
  ],
  request: (given) => ({ gomoku: MatchSettings.parse({ ...given, level: levelIn(given), thinkMs: given.timeMs }) }),
  solver: async ({ engine, size, rule, timeMs }) =>
    engine === undefined
      ? undefined
      : (await import('./outside-engine.ts')).startEngine(engine, { size, rule }, timeMs),
};
