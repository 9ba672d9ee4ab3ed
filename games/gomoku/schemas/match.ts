// A game between the robot and a person: how it is set, what its journal says, and what that adds up to.
import { z } from 'zod';
import type { Job, JobEvent, Request } from '../../../contracts/jobs/job.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { Frame } from '../../../contracts/pictures/frame.ts';
import { COLOURS, DEFAULT_SIZE, RULES } from '../rules/board.ts';
import { STRONGEST_LEVEL } from '../rules/levels.ts';
import { pointsOf } from '../rules/formats/reading.ts';
import { CHOICES, settled, TABLE_OPENINGS } from '../rules/openings/at-table.ts';
import { Analysis, BoardSize, Content, Correction, Level, MoveRequest, PointName, Position } from './messages.ts';
import { BoardScene } from './scene.ts';

export const Choice = z.enum(CHOICES).describe('A colour to take, or in Swap2 to place two more stones.');

export const MatchSettings = z.object({
  colour: z.enum(COLOURS).default('white').describe("The robot's. An opening is begun by black, and may swap them."),
  rule: z.enum(RULES).default('freestyle'),
  opening: z.enum(TABLE_OPENINGS).optional().describe('The opening rule; none if absent.'),
  level: Level.default(STRONGEST_LEVEL),
  thinkMs: MoveRequest.shape.budgetMs,
  size: BoardSize.optional().describe('Found by camera if absent.'),
  inSquares: z.boolean().optional().describe('Whether stones lie inside the squares, and not on the crossings.'),
  turnEnds: z
    .enum(['still', 'button'])
    .default('still')
    .describe("Whether a person's move counts once the picture is still, or only on the button."),
  friend: z.boolean().optional().describe("Whether a friend chooses the robot's moves, in place of the engine."),
  start: Position.extend({ size: BoardSize })
    .optional()
    .describe('What the robot makes the board show, before the game.'),
  tidy: z.boolean().optional().describe('Whether to take every stone off the board, in place of a game.'),
});
export type MatchSettings = z.infer<typeof MatchSettings>;

/** What can be chosen for a tournament. */
export const DuelSettings = z.object({ size: BoardSize.default(DEFAULT_SIZE), rule: MatchSettings.shape.rule });

export const FriendMove = z.object({
  point: PointName,
  after: z.int().min(0).describe('How many stones the friend saw, so that a late or repeated move is refused.'),
});

export const FriendChoice = z.object({ choice: Choice, after: FriendMove.shape.after });

/** What a person can tell a running match. */
export const MatchAction = z.discriminatedUnion('type', [
  z.object({ type: z.literal('moved') }).describe('The "I have moved" button.'),
  z.object({ type: z.literal('correct'), point: PointName, content: Content }).describe('The camera misreads a point.'),
  z.object({ type: z.literal('take-back') }).describe("The person's last move, and the robot's answer to it."),
  z.object({ type: z.literal('hint') }),
  z.object({ type: z.literal('resign') }),
  z.object({ type: z.literal('choose'), choice: Choice }),
  z.object({ type: z.literal('friend-chooses'), job: Name, ...FriendChoice.shape }),
  z.object({ type: z.literal('friend-moves'), job: Name, ...FriendMove.shape }),
  z.object({ type: z.literal('friend-resigns'), job: Name }),
]);
export type MatchAction = z.infer<typeof MatchAction>;

export const Fix = z.object({ point: PointName, content: Content.describe('What belongs there.') });
export type Fix = z.infer<typeof Fix>;

export const Need = z.enum(['move', 'put-right', 'place-stone', 'refill', 'clear-view', 'friend', 'choose']);
export type Need = z.infer<typeof Need>;

export const MISHAPS = ['missed-pick', 'lost-stone', 'misplaced', 'z-slip'] as const;

export const MatchEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('board-seen'), frame: Frame, board: BoardScene }),
  z.object({ type: z.literal('set-up'), size: BoardSize, position: Position }),
  z.object({ type: z.literal('chosen'), analysis: Analysis }),
  z.object({ type: z.literal('moved'), point: PointName, by: z.enum(['person', 'robot']) }),
  z.object({ type: z.literal('taken-back'), moves: z.int().positive(), wasMisread: z.boolean().optional() }),
  z.object({ type: z.literal('hinted'), analysis: Analysis }),
  z.object({ type: z.literal('corrected'), ...Correction.shape }),
  z.object({ type: z.literal('mishap'), what: z.enum(MISHAPS), message: z.string() }),
  z.object({ type: z.literal('resigned') }),
  z.object({
    type: z.literal('program-chose'),
    point: PointName,
    program: Name,
    ms: z.number().describe('From when it got the question to its answer.'),
  }),
  z.object({ type: z.literal('friend-chose'), point: PointName }),
  z.object({ type: z.literal('friend-resigned') }),
  z.object({
    type: z.literal('opening-chosen'),
    by: z.enum(['person', 'robot']),
    choice: Choice.optional(),
    points: z.array(PointName).describe('The stones that the robot is to place.'),
  }),
]);
export type MatchEvent = z.infer<typeof MatchEvent>;

export const Match = MatchSettings.extend({
  position: Position.optional().describe('What lay on the board at the start; absent until it has been seen.'),
  moves: z.array(PointName).describe('Played since, in turn.'),
  board: BoardScene.optional().describe('As last seen.'),
  assessment: Analysis.optional().describe("The engine's, behind the robot's latest move."),
  chosen: PointName.optional().describe("The robot's move, until the camera has seen its stone there."),
  planned: z.array(PointName).optional().describe("In an opening, the robot's stones after `chosen`."),
  choices: z.array(Choice).optional().describe('Those of the opening, in order.'),
  firstColour: z.enum(COLOURS).optional().describe("Under an opening rule, the robot's colour at the start."),
  hint: Analysis.optional().describe('For the person, until the next move.'),
  corrections: z.array(Correction),
  isTakingBack: z.boolean().optional().describe('Until the stones are off the board, none of them is a new move.'),
  resigned: z.boolean(),
  friendResigned: z.boolean().optional(),
});
export type Match = z.infer<typeof Match>;

export type MatchRequest = Request & { fixes?: Fix[] };
export type GomokuJob = Job & { match?: Match; request?: MatchRequest };

export const newMatch = (settings: MatchSettings): Match => ({
  ...settings,
  ...(settings.opening && { firstColour: settings.colour }),
  moves: [],
  corrections: [],
  resigned: false,
});

const toPlace = ([chosen, ...planned]: string[] = []) => ({
  chosen,
  planned: planned.length > 0 ? planned : undefined,
});

export function advanceMatch(match: Match, event: MatchEvent | JobEvent): Match {
  // oxlint-disable-next-line switch-exhaustiveness-check -- The core sees to the entries that every job has.
  switch (event.type) {
    case 'asked':
      return event.need === 'move' ? { ...match, isTakingBack: false } : match;
    case 'board-seen': {
      const seen = pointsOf(event.board);
      const isStillRead = ({ point, reads }: Correction) =>
        seen.some((each) => each.name === point && each.reads === reads);
      return { ...match, board: event.board, corrections: match.corrections.filter(isStillRead) };
    }
    case 'set-up':
      return settled({ ...match, size: event.size, position: event.position, moves: [], ...toPlace([]) });
    case 'chosen':
      return { ...match, assessment: event.analysis, chosen: event.analysis.move };
    case 'moved': {
      const corrections = match.corrections.filter(
        ({ point, content }) => point !== event.point || content !== 'empty',
      );
      return {
        ...match,
        moves: [...match.moves, event.point],
        corrections,
        ...toPlace(match.planned),
        hint: undefined,
      };
    }
    case 'taken-back': {
      const moves = match.moves.slice(0, -event.moves);
      return settled({
        ...match,
        moves,
        isTakingBack: !event.wasMisread,
        assessment: undefined,
        ...toPlace([]),
        hint: undefined,
      });
    }
    case 'opening-chosen': {
      const choices = [...(match.choices ?? []), ...(event.choice ? [event.choice] : [])];
      return settled({ ...match, choices, ...toPlace(event.points) });
    }
    case 'hinted':
      return { ...match, hint: event.analysis };
    case 'corrected': {
      const { point, reads, content } = event;
      const others = match.corrections.filter((correction) => correction.point !== point);
      return { ...match, corrections: reads === content ? others : [...others, { point, reads, content }] };
    }
    case 'resigned':
      return { ...match, resigned: true };
    case 'program-chose':
    case 'friend-chose':
      return { ...match, chosen: event.point };
    case 'duel-move':
      return { ...match, chosen: event.move };
    case 'friend-resigned':
      return { ...match, friendResigned: true };
    default:
      return match;
  }
}
