// A game for two in which no person plays: each side is a program from outside, or the lab's own engine.
import { z } from 'zod';
import { Name } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';
import { ProgramName } from '../programs/program.ts';
import { TimeControl } from './clock.ts';

export const PlayerName = z.string().min(1).max(60).regex(/\S/, 'use more than spaces');

export const Player = ProgramName.partial().extend({
  name: PlayerName.describe('Any text.'),
  level: z.int().min(1).optional().describe("In place of a program: the lab's engine, at this level."),
});
export type Player = z.infer<typeof Player>;

export const Seat = z.literal([0, 1]).describe('0 for the player who begins.');
export type Seat = z.infer<typeof Seat>;

export const DuelRules = z.object({
  clock: TimeControl.prefault({}),
  patienceS: z.int().min(1).max(3600).default(30).describe('How long a program may be away in one game.'),
});

const Playing = Player.refine(({ program, level }) => !program !== !level, 'needs either a program or a level');

export const DuelSettings = DuelRules.extend({ players: z.tuple([Playing, Playing]), tournament: Name.optional() });
export type DuelSettings = z.infer<typeof DuelSettings>;

const OfSeat = z.object({ seat: Seat, player: PlayerName });

export const DuelMove = OfSeat.extend({
  move: z.string().describe("In the game's notation."),
  ms: z.number().describe('What it cost on the clock.'),
  awayMs: z.number().optional().describe('How long the program had to be waited for.'),
});

export const DuelForfeit = OfSeat.extend({ reason: Problem });

const ForBoth = z.tuple([z.number(), z.number()]);

export const Duel = DuelSettings.extend({ leftMs: ForBoth, awayMs: ForBoth, forfeit: DuelForfeit.optional() });
export type Duel = z.infer<typeof Duel>;

/** What a game says in its definition, if it can be played as a duel. */
export interface DuelDefinition {
  /** What can be chosen for a tournament. */
  settings: z.ZodObject;
  /** Its engine plays at the levels from 1 to this. */
  levels: number;
  /** The game's fields of the request to play. */
  request(settings: Record<string, unknown>): object;
}
