// What someone who holds a link to a game sees of it, and may do. It says nothing of the machine.
import { z } from 'zod';
import { Replaces } from '../../../contracts/jobs/job.ts';
import { CommonDeal } from '../../../contracts/lab/simulation.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { COLOURS, RULES } from '../rules/board.ts';
import { Choice, FriendChoice, FriendMove, MatchSettings } from './match.ts';
import { BoardSize, PointName, Position } from './messages.ts';

const Colour = z.enum(COLOURS);

export const SharedGame = z.object({
  colour: Colour.describe('Of the stones that the robot places.'),
  rule: z.enum(RULES),
  opening: MatchSettings.shape.opening,
  choices: z.array(Choice).max(2).optional().describe('Those of the opening, in order. They may change `colour`.'),
  size: BoardSize.optional(),
  inSquares: z.boolean(),
  position: Position.optional().describe('Absent until the robot has seen its board.'),
  moves: z.array(PointName).max(500),
  isPlacing: z.boolean().describe("Whether the last move's stone has yet to reach the real board."),
  state: z.enum(['playing', 'paused', 'ended']).describe('A game ends with its last move, even before that is placed.'),
  outcome: z
    .enum([...COLOURS, 'draw'])
    .optional()
    .describe('Who has won, by five in a row or by a resignation.'),
  resigned: Colour.optional(),
  isAgainstFriend: z.boolean(),
});
export type SharedGame = z.infer<typeof SharedGame>;

export const GuestView = z.object({
  game: SharedGame,
  role: z.enum(['player', 'spectator']),
  showsCamera: z.boolean(),
  holdUp: z.enum(['table', 'robot']).optional().describe('What must be put right before the game can go on.'),
  tag: z.string().describe('Sent back as `seen`, it makes the request wait for a change.'),
});
export type GuestView = z.infer<typeof GuestView>;

export const GuestAction = z.discriminatedUnion('type', [
  FriendMove.extend({ type: z.literal('move') }),
  FriendChoice.extend({ type: z.literal('choose') }),
  z.object({ type: z.literal('resign') }),
]);
export type GuestAction = z.infer<typeof GuestAction>;

export const InvitationRequest = z.object({
  showsCamera: z.boolean().optional().describe('Whether guests see the live picture. At first they do not.'),
  renew: z.boolean().optional().describe('Makes new links, and voids the old ones.'),
});
export type InvitationRequest = z.infer<typeof InvitationRequest>;

export const Invitation = z.object({
  playerLink: z.string().optional().describe('Only in a game against a friend, unless their rig has the seat.'),
  spectatorLink: z.string(),
  showsCamera: z.boolean(),
  isFriendPresent: z.boolean(),
  trouble: z.string().optional().describe('Why the moves of a joined game do not pass.'),
});
export type Invitation = z.infer<typeof Invitation>;

export const JoinRequest = z.object({
  link: z.string().max(500).describe("The player's link to the friend's game."),
  turnEnds: MatchSettings.shape.turnEnds,
  inSquares: MatchSettings.shape.inSquares,
  opponent: CommonDeal.shape.opponent,
  replaces: Replaces,
});
export type JoinRequest = z.infer<typeof JoinRequest>;

/** The job, and a secret. */
export const Ticket = z.templateLiteral([Name, '.', z.string().regex(/^[\w-]{22}$/)]);
