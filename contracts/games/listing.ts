// What the gateway tells a client that has no code for a game.
import { z } from 'zod';
import { Game } from '../messages/names.ts';

/** The console's own pages. A game's page has the game's name, so no game may have one of these. */
export const PAGE_NAMES = [
  'start',
  'queue',
  'tournaments',
  'history',
  'stages',
  'monitor',
  'connect',
  'set-up',
  'people',
] as const;

const JsonSchema = z.record(z.string(), z.unknown());

export const GameListing = z.object({
  name: Game,
  title: z.string(),
  family: z.string().describe('The plug-in that it belongs to; for a game that stands alone, its own name.'),
  tool: z.string(),
  isForTwo: z.boolean().describe('Whether a job takes an `opponent`.'),
  settings: JsonSchema.describe('The JSON Schema of the fields that it adds to the request for a job.'),
  deal: JsonSchema.describe('The same, of those that apply only to a simulated table.'),
  duel: z
    .object({ settings: JsonSchema, levels: z.int() })
    .optional()
    .describe('If the lab holds tournaments of it: what can be chosen, and how many levels its engine has.'),
});
export type GameListing = z.infer<typeof GameListing>;

export const GameList = z.object({ games: z.array(GameListing) });
export type GameList = z.infer<typeof GameList>;

/** Stands beside a journal's entry, in a job's history and on the WebSocket of events. */
export const Told = z.object({
  text: z.string().optional().describe("The entry in its game's words, if that has any for it."),
  quiet: z.literal(true).optional().describe("It would bury the others in a job's story."),
});
export type Told = z.infer<typeof Told>;
