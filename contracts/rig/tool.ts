import { z } from 'zod';
import { pluginOf } from '../games/installed.ts';
import { Failure } from '../messages/failure.ts';
import type { Game } from '../messages/names.ts';
import { Action, Hertz, Pin, SettleMs } from './devices.ts';

/** What a tool can touch. Each has a touch height of its own. */
export const Touchable = z.enum(['screen', 'stone', 'stick']);
export type Touchable = z.infer<typeof Touchable>;

const Heights = z.strictObject({
  touchZMm: z.number().optional().describe('For its usual object; absent until it has been measured.'),
  hoverZMm: z.number().describe('The lowest height at which it travels.'),
});

/** A gripper's two fingers, in the units of what it grips. */
export const Jaws = z.strictObject({
  opening: z.number().positive().describe('Between the fingers, when they are open.'),
  thickness: z.number().positive().describe('Of each finger.'),
  width: z.number().positive().describe('Of each finger, along the stick.'),
});
export type Jaws = z.infer<typeof Jaws>;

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
    Heights.extend({
      type: z.literal('suction'),
      on: Action.describe("Starts a cup's pump."),
      off: Action.describe('Stops it.'),
      settleMs: SettleMs,
    }),
    Heights.extend({
      type: z.literal('gripper'),
      close: Action.describe('Closes a gripper.'),
      open: Action.describe('Opens it.'),
      settleMs: SettleMs,
      wrist: Wrist.optional(),
      jawsMm: Jaws.optional().describe('The size of its fingers, for which room is sought beside what it grips.'),
    }),
  ],
  { error: 'expected a type: stylus, suction or gripper' },
);
export type Tool = z.infer<typeof Tool>;

export const ToolType = z.enum(['stylus', 'suction', 'gripper']);
export type ToolType = z.infer<typeof ToolType>;

export const USUAL_OBJECT: Record<ToolType, Touchable> = { stylus: 'screen', suction: 'stone', gripper: 'stick' };

/** Without a tool the rig is a manual one, and a person's hand plays anything. */
export function canPlay(game: Game, tool: Tool | undefined): boolean {
  const plugin = pluginOf(game);
  return !!plugin && (!tool || !!plugin.canReferee || plugin.tool === tool.type);
}

export function refuseWrongTool(game: Game, tool: Tool | undefined): void {
  if (!tool || canPlay(game, tool)) return;
  const needed = pluginOf(game)?.tool;
  throw new Failure('wrong-tool', `${game} is played with a ${needed}, but this rig's tool is of type ${tool.type}.`);
}
