import { z } from 'zod';
import { Jaws } from '../../games/sticks/schemas/scene.ts';
import { Failure } from '../messages/failure.ts';
import { type Game, GAMES, type PuzzleName } from '../messages/names.ts';
import { Action, Hertz, Pin, SettleMs } from './devices.ts';

/** What a tool can touch. Each has a touch height of its own. */
export const Touchable = z.enum(['screen', 'stone', 'stick']);
export type Touchable = z.infer<typeof Touchable>;

const Heights = z.strictObject({
  touchZMm: z.number().optional().describe('For its usual object; absent until it has been measured.'),
  hoverZMm: z.number().describe('The lowest height at which it travels.'),
});

const Span = z.tuple([z.number(), z.number()]).refine(([from, to]) => from !== to, 'the two ends must differ');

const Wrist = z.strictObject({
  set: z.union(
    [
      z.string().regex(/^[A-Z][\w .=+-]{1,40}\{value\}[\w .=+-]{0,20}$/, 'expected G-code such as M280 P1 S{value}'),
      z.strictObject({ pin: Pin, hertz: Hertz }),
    ],
    { error: 'expected G-code such as M280 P1 S{value}, or { pin }' },
  ),
  degrees: Span.describe('The ends of its turn, as the way that a held stick points, anticlockwise from the X axis.'),
  values: Span.describe("What is sent at those ends: the number in the G-code, or the pin's duty."),
  settleMs: SettleMs,
});
export type Wrist = z.infer<typeof Wrist>;

export const Tool = z.discriminatedUnion(
  'type',
  [
    Heights.extend({
      type: z.literal('stylus'),
      pressMs: z.int().min(0).max(350).describe('How long a tap rests on the screen, as far as there is time for it.'),
    }),
    Heights.extend({ type: z.literal('suction'), on: Action, off: Action, settleMs: SettleMs }),
    Heights.extend({
      type: z.literal('gripper'),
      close: Action,
      open: Action,
      settleMs: SettleMs,
      wrist: Wrist.optional(),
      jawsMm: Jaws.optional().describe('The size of its fingers, for which room is sought among the sticks.'),
    }),
  ],
  { error: 'expected a type: stylus, suction or gripper' },
);
export type Tool = z.infer<typeof Tool>;

export const ToolType = z.enum(['stylus', 'suction', 'gripper']);
export type ToolType = z.infer<typeof ToolType>;

export const USUAL_OBJECT: Record<ToolType, Touchable> = { stylus: 'screen', suction: 'stone', gripper: 'stick' };

const toolFor = (game: Game | PuzzleName): ToolType => (game === 'gomoku' ? 'suction' : 'stylus');

/** Without a tool the rig is a manual one, and a person's hand plays anything. Any rig can referee sticks. */
const canPlay = (game: Game, tool: Tool | undefined) => !tool || game === 'sticks' || toolFor(game) === tool.type;

export const gamesFor = (tool: Tool | undefined): Game[] => GAMES.filter((game) => canPlay(game, tool));

export function refuseWrongTool(game: Game | PuzzleName, tool: Tool | undefined): void {
  if (!tool || canPlay(game, tool)) return;
  throw new Failure(
    'wrong-tool',
    `${game} is played with a ${toolFor(game)}, but this rig's tool is of type ${tool.type}.`,
  );
}
