// What is stored for a rig, and how it amends the rig's profile.
import { z } from 'zod';
import { Point, rounded } from '../messages/geometry.ts';
import { BedMarker, CameraModel, Sighting } from './camera-model.ts';
import { Pose } from './motion.ts';
import { ScreenMeasures } from './phone.ts';
import { PlayArea, type RigGeometry, TouchHeights } from './rig.ts';
import { ToolType, USUAL_OBJECT } from './tool.ts';

const USUAL_HOVER_GAP_MM = 3;

/** A picture taken at rest. */
export const Stop = Sighting.extend({
  pose: Pose.describe('As commanded.'),
  moves: z.array(Point).describe('The latest moves in X and Y, which tell on which side the backlash lies.'),
});
export type Stop = z.infer<typeof Stop>;

/** The first stop is straight above a bed marker that the tip has touched; the others lead away from it. */
export const Touch = z.object({ zMm: z.number(), stops: z.array(Stop).min(1), tool: ToolType.optional() });
export type Touch = z.infer<typeof Touch>;

const Taught = z.object({
  version: z.literal(1),
  touchHeights: z.record(z.string(), TouchHeights).describe('By type of tool.'),
  playArea: PlayArea.optional(),
  touches: z.partialRecord(BedMarker, Touch).describe('Kept until a calibration has used them.'),
  cameraModel: CameraModel.optional(),
  tipTool: ToolType.optional().describe('The tool whose tip touched the markers for the camera model.'),
  fitted: ToolType.optional().describe('The tool that a person last said was on the head.'),
  screen: ScreenMeasures.optional().describe('What a phone has measured.'),
  needsRehearsal: z.boolean().optional().describe('Whether the next job first traces its path in the air.'),
});

export const Measured = Taught.extend({
  steps: z
    .array(z.object({ step: z.string(), was: Taught }))
    .optional()
    .describe('Those that can be undone, in order.'),
});
export type Measured = z.infer<typeof Measured>;

export const NOTHING_MEASURED: Measured = { version: 1, touchHeights: {}, touches: {} };

/** A camera model that names no tool was made with the only one that was taught, if there is just one. */
export function tipToolOf({ cameraModel, tipTool, touchHeights }: Measured): ToolType | undefined {
  const taught = ToolType.options.filter((tool) => tool in touchHeights);
  return cameraModel && (tipTool ?? (taught.length === 1 ? taught[0] : undefined));
}

/** What was measured outranks what the profile says. The heights above a touch height follow it. */
export function amended<Rig extends RigGeometry>(rig: Rig, measured: Measured): Rig {
  const { tool, look, homing, travel } = rig;
  const { screen } = measured;
  const object = USUAL_OBJECT[tool.type];
  const taught = homing.z === 'servo' ? {} : (measured.touchHeights[tool.type] ?? {});
  const touchHeights = { ...(tool.touchZMm !== undefined && { [object]: tool.touchZMm }), ...taught };
  const touchZMm = touchHeights[object];
  // A gripper travels above a whole pile, which only the profile knows the height of.
  const usualGapMm = tool.type === 'gripper' ? tool.hoverZMm : USUAL_HOVER_GAP_MM;
  const gapMm = tool.touchZMm === undefined ? usualGapMm : tool.hoverZMm - tool.touchZMm;
  const hoverZMm = touchZMm === undefined ? tool.hoverZMm : Math.min(rounded(touchZMm + gapMm, 3), travel.zMm[1]);
  return {
    ...rig,
    tool: { ...tool, touchZMm, hoverZMm, ...(screen && tool.type === 'stylus' && { pressMs: screen.pressMs }) },
    touchHeights,
    look: { ...look, zMm: Math.max(look.zMm, hoverZMm) },
    homing: { ...homing, liftMm: Math.min(Math.max(homing.liftMm, hoverZMm), travel.zMm[1]) },
    playArea: measured.playArea ?? rig.playArea,
    calibration: screen?.calibration ?? rig.calibration,
    cameraModel: measured.cameraModel ?? rig.cameraModel,
  };
}
