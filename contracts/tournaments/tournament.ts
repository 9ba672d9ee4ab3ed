// A round robin of programs. Its games are jobs; it keeps their results itself, so that they outlive a pruning.
import { z } from 'zod';
import { DuelRules, Player } from '../games/duel.ts';
import { Game, Name, Time } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';

export const TOURNAMENT_LIMITS = { entrants: 64, games: 4032, entriesOfStudent: 3, ofStudent: 3, ofLab: 200 };

export const TournamentPlan = DuelRules.extend({
  tournament: Name.describe('Its name.'),
  game: Game,
  settings: z.record(z.string(), z.unknown()).default({}).describe("Those that the game's listing has under `duel`."),
  meetings: z.int().min(1).max(100).default(2).describe('How often each pair plays. They take turns to begin.'),
  rig: Name.optional().describe('Its games go through the queue of this rig. If absent, they are on virtual boards.'),
});
export type TournamentPlan = z.infer<typeof TournamentPlan>;

export const Entering = z.object({
  program: Name.optional().describe('The name under which it joins the lab.'),
  owner: Name.optional().describe("For a teacher: whose program it is. By default the caller's."),
  level: Player.shape.level,
  name: Player.shape.name.optional().describe('Any text, for the table. By default the owner and the program.'),
});
export type Entering = z.infer<typeof Entering>;

export const TournamentGame = z.object({
  players: z.tuple([z.int(), z.int()]).describe('Places in `entrants`. The first begins.'),
  state: z.enum(['waiting', 'playing', 'ended']),
  job: Name.optional().describe('Absent if it has not begun, or a program never came.'),
  points: z.tuple([z.number(), z.number()]).optional().describe('1 for a win, 0.5 for a draw.'),
  forfeit: z.string().optional().describe('Why whoever has 0 points lost: no-program, slow-program or bad-answer.'),
});
export type TournamentGame = z.infer<typeof TournamentGame>;

const Known = TournamentPlan.extend({
  owner: Name.optional().describe('The account that made it.'),
  createdAt: Time,
  state: z.enum(['open', 'running', 'paused', 'ended']).describe('Programs enter while it is open.'),
  holdUp: Problem.optional().describe('Why it has paused by itself, or what it waits for.'),
});

export const StoredTournament = Known.extend({
  /** Tells its jobs from those of a deleted tournament of the same name. */
  id: Name,
  /** How often it was started or resumed. */
  starts: z.int(),
  entrants: z.array(Player),
  games: z.array(TournamentGame),
});
export type StoredTournament = z.infer<typeof StoredTournament>;

export const Standing = z.object({
  rank: z.int().describe('By points. Those who have as many share it.'),
  name: Player.shape.name,
  points: z.number(),
  played: z.int(),
  won: z.int(),
  drawn: z.int(),
  lost: z.int(),
  forfeited: z.int().describe('Of the games lost.'),
  rating: z.int().describe('Elo, from the games that were begun; 1500 is average.'),
  margin: z.int().describe('Half of a 95 % interval of the rating.'),
});
export type Standing = z.infer<typeof Standing>;

export const Entrant = Player.extend({ isJoined: z.boolean().describe('Whether it could play now.') });
export type Entrant = z.infer<typeof Entrant>;

export const Tournament = Known.extend({
  entrants: z.array(Entrant),
  standings: z.array(Standing).describe('The best first.'),
  games: z.array(TournamentGame).describe('Empty until it starts.'),
});
export type Tournament = z.infer<typeof Tournament>;

export const TournamentSummary = Known.extend({ entrants: z.int(), games: z.int(), played: z.int() });
export type TournamentSummary = z.infer<typeof TournamentSummary>;

export const TournamentList = z.object({ tournaments: z.array(TournamentSummary).describe('Newest first.') });
export type TournamentList = z.infer<typeof TournamentList>;
