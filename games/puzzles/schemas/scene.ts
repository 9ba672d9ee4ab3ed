import { z } from 'zod';
import { Point, Quad } from '../../../contracts/messages/geometry.ts';
import { Frame, PictureSize } from '../../../contracts/pictures/frame.ts';
import { GridSize, MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { Gesture } from '../../../contracts/rig/gesture.ts';
import { PuzzleName } from './names.ts';

export const MAX_ID_LENGTH = 20_000;
const GameId = z.string().max(MAX_ID_LENGTH).describe('The game ID of the given clues, as the puzzle app accepts it.');
/** Marks on edges take two rows for each cell, and numbered tiles up to five characters. */
const Rows = z.array(z.string().max(5 * MAX_GRID_SIDE)).max(2 * MAX_GRID_SIDE + 1);

/** All that the solver needs. */
export const Puzzle = z.object({
  game: PuzzleName,
  id: GameId,
  marks: Rows.optional().describe("What a player has entered, by rows, in the game's letters; a dot is nothing."),
});
export type Puzzle = z.infer<typeof Puzzle>;

const Places = z.array(Point).describe('Column and row, from 0. Clues in the margin lie just past the last of each.');

/** Another way to read a picture, for when the likeliest breaks the rules. */
export const Reading = Puzzle.extend({
  cost: z.number().min(0).describe('How much less likely it is than the best reading, as a natural logarithm.'),
  cells: Places.describe('Where it differs from the best reading.'),
});
export type Reading = z.infer<typeof Reading>;

const Spot = z.object({
  at: Point.describe('In grid units: the middle of a cell, an edge or a dot, or where a clue in the margin stands.'),
  layer: z.enum(['clue', 'mark']).default('clue').describe("Whether it is the puzzle's own, or a player's."),
});
const Value = z.string().min(1).max(8);

/** Something in a picture that can be read in several ways. */
export const Question = Spot.extend({ options: z.array(Value).describe('Likeliest first; a dot is nothing.') });
export type Question = z.infer<typeof Question>;

/** What a person sees there; it need not be among the options. */
export const Correction = Spot.extend({ value: Value });
export type Correction = z.infer<typeof Correction>;
export const Corrections = z.array(Correction).max(500);

/** A puzzle as it lies in a picture. */
export const Scene = Puzzle.extend({
  ...GridSize.shape,
  corners: Quad.describe('Pixels after EXIF rotation, clockwise from the top left.'),
  picture: PictureSize,
  confidence: z.number().min(0).max(1).describe('Of the least certain cell.'),
  keys: z.record(z.string(), Point).optional().describe("The app's keypad, in grid units, if it is in view."),
  alternatives: z.array(Reading).max(64).optional().describe('Likeliest first.'),
  doubtful: Places.optional().describe('The cells that could be read otherwise, most doubtful first.'),
  questions: z.array(Question).optional().describe('The same, with what each may be.'),
  notes: z.array(z.string()).optional().describe('What the reading takes for granted, since no picture shows it.'),
  isGuess: z.boolean().optional().describe('Other puzzles look the same, so only the rules can confirm the game.'),
});
export type Scene = z.infer<typeof Scene>;

/** What a person needs to correct a reading that was refused. `id` is the best reading, if that makes a puzzle at all. */
export const Doubt = Scene.pick({
  game: true,
  width: true,
  height: true,
  corners: true,
  picture: true,
  marks: true,
}).extend({
  id: GameId.optional(),
  frame: Frame.optional().describe('The picture, if it is stored.'),
  questions: z.array(Question).describe('Most doubtful first.'),
});
export type Doubt = z.infer<typeof Doubt>;

export const Preset = z
  .string()
  .regex(/^[0-9a-zA-Z][0-9a-zA-Z.]{0,19}$/, 'expected parameters of the puzzle app, such as 8x8dt')
  .describe("The app's parameters. They tell what no picture shows, such as the number of mines in 9x9n10.");

/** What the caller already knows about a picture. */
export const Hints = z.object({
  game: PuzzleName.optional(),
  id: GameId.optional().describe('The puzzle that must be in view; everything else in its grid is a mark.'),
  preset: Preset.optional(),
  size: GridSize.optional(),
  corners: Quad.optional(),
  near: Scene.pick({ width: true, height: true, corners: true })
    .optional()
    .describe('Where the grid last was; it is looked for there first.'),
  before: Puzzle.pick({ id: true, marks: true })
    .optional()
    .describe('What was read at most one move ago, for a puzzle whose clues move.'),
  keepDoubts: z
    .boolean()
    .optional()
    .describe('With `id`: a mark that is in view but unclear is given as what it is likeliest to be.'),
  corrections: Corrections.optional().describe('They outrank what the picture shows.'),
});
export type Hints = z.infer<typeof Hints>;

export type Press = Extract<Gesture, { x: number }>;

export const isPress = (gesture: Gesture): gesture is Press => 'x' in gesture;

export const pointOf = ({ x, y }: Press): Point => [x, y];

export const Decision = z.object({
  solution: Rows.describe("Every cell, by rows, in the game's letters."),
  gestures: z.array(Gesture).describe('What remains to be done; empty when the puzzle is solved.'),
  anyOrder: z.boolean().describe('Whether the gestures may be reordered; a key stays behind its tap.'),
  isPartial: z.boolean().optional().describe("Whether the rest depends on the app's answer to these gestures."),
});
export type Decision = z.infer<typeof Decision>;
