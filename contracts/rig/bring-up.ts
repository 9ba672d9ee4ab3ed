// What an operator asks of a rig between jobs.
import { z } from 'zod';
import { BedMarker } from './camera-model.ts';
import { Pose } from './motion.ts';
import { PlayArea } from './rig.ts';
import { ToolType, Touchable } from './tool.ts';

export const HomeRequest = z.object({
  bedIsEmpty: z.boolean().default(false).describe("A person's word that Z may be homed wherever the firmware likes."),
  here: z.enum(['xy', 'z', 'xyz']).optional().describe('Axes without switches that a person has brought to 0.'),
});
export type HomeRequest = z.infer<typeof HomeRequest>;

export const JogRequest = z.object({
  by: Pose.partial().optional().describe('From where the tool is. Only this may go below the touch height.'),
  to: Pose.partial().optional(),
  engage: z.boolean().optional().describe('Switches the pump on or off, or closes or opens the gripper.'),
  wristDegrees: z.number().optional(),
});
export type JogRequest = z.infer<typeof JogRequest>;

export const Lesson = z.discriminatedUnion('what', [
  z
    .object({ what: z.literal('touch-height'), object: Touchable.optional() })
    .describe('The tool now touches this object. It is lifted afterwards.'),
  z.object({ what: z.literal('play-area'), area: PlayArea.nullable().describe("Null goes back to the profile's.") }),
  z
    .object({ what: z.literal('bed-marker'), colour: BedMarker })
    .describe('The tip now touches the centre of this marker. The head lifts, and moves away.'),
  z.object({ what: z.literal('fitted'), tool: ToolType }).describe('This tool is now on the head. Nothing moves.'),
  z.object({ what: z.literal('undo') }).describe('Takes back the last step that was stored. Nothing moves.'),
  z.object({ what: z.literal('nothing') }).describe('Forgets all that was taught and calibrated.'),
]);
export type Lesson = z.infer<typeof Lesson>;

export const Placement = z.object({
  rounds: z.int().describe('Corrections after the first move.'),
  looks: z.int(),
  errorPx: z.number().optional().describe('What was left at the last look; absent unless the camera saw the end.'),
});
export type Placement = z.infer<typeof Placement>;
