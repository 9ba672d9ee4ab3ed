import { z } from 'zod';
import { Calibration } from './calibration.ts';
import { Failure } from './failure.ts';
import { AXES, Pose } from './motion.ts';
import { Name } from './names.ts';

const Range = z
  .tuple([z.number().min(-10_000), z.number().max(10_000)])
  .refine(([low, high]) => low < high, 'the lower limit comes first');

export const Travel = z.strictObject({ xMm: Range, yMm: Range, zMm: Range });
export type Travel = z.infer<typeof Travel>;

/** What the planner may know of a rig: its shape, but not how its devices are reached. */
export const RigGeometry = z.object({
  travel: Travel,
  table: z.strictObject({
    movesIn: z.array(z.enum(['x', 'y'])).describe('The axes that carry the table instead of the head.'),
    carriesCamera: z.boolean(),
  }),
  look: Pose.strict().describe('Where the head waits, clear of the view, while the camera looks.'),
  tool: z.strictObject({
    type: z.literal('stylus'),
    touchZMm: z.number(),
    hoverZMm: z.number(),
    pressMs: z.int().min(0).max(350).describe('Short of a long press.'),
  }),
  calibration: Calibration,
});
export type RigGeometry = z.infer<typeof RigGeometry>;

export const GantryAddress = z
  .string()
  .regex(/^(tcp:\/\/[^\s/]+:\d{1,5}|\/\S+|COM\d+)$/, 'expected tcp://HOST:PORT or the path of a serial port');
export const CameraUrl = z.url({ protocol: /^https?$/ });

const ProfileFields = z.strictObject({
  version: z.literal(1),
  name: Name,
  gantry: z.strictObject({
    driver: z.literal('marlin'),
    address: GantryAddress,
    baudRate: z.int().positive().default(115_200),
    travelMmPerS: z.number().min(0.1).max(1000),
    liftMmPerS: z.number().min(0.1).max(1000),
  }),
  camera: z.strictObject({
    driver: z.literal('snapshot'),
    url: CameraUrl,
    lagMs: z.int().min(0).max(5000).describe('How old a snapshot can be when it is served.'),
  }),
  homing: z.strictObject({
    liftMm: z.number().min(0).max(100).describe('The height that clears what lies on the bed.'),
    zAt: z.strictObject({ xMm: z.number(), yMm: z.number() }).describe('A bare spot of the bed, where Z is homed.'),
  }),
  ...RigGeometry.shape,
});

export const RigProfile = ProfileFields.superRefine(({ travel, look, homing, tool }, context) => {
  const places: [string[], Partial<Pose>][] = [
    [['look'], look],
    [['homing', 'zAt'], homing.zAt],
    [['tool', 'touchZMm'], { zMm: tool.touchZMm }],
    [['tool', 'hoverZMm'], { zMm: tool.hoverZMm }],
  ];
  for (const [path, place] of places) {
    const message = beyondTravel(place, travel);
    if (message) context.addIssue({ code: 'custom', path, message });
  }
  if (tool.hoverZMm <= tool.touchZMm) {
    context.addIssue({ code: 'custom', path: ['tool', 'hoverZMm'], message: 'must be above touchZMm' });
  }
  if (look.zMm < tool.hoverZMm) {
    context.addIssue({ code: 'custom', path: ['look', 'zMm'], message: 'must not be below tool.hoverZMm' });
  }
});
export type RigProfile = z.infer<typeof RigProfile>;

/** Says which limit a place breaks, if any. */
export function beyondTravel(place: Partial<Pose>, travel: Travel): string | undefined {
  for (const axis of AXES) {
    const value = place[axis];
    const [low, high] = travel[axis];
    if (value !== undefined && !(value >= low && value <= high)) {
      return `${axis[0]!.toUpperCase()} ${value} mm is outside the travel of ${low} to ${high} mm`;
    }
  }
  return undefined;
}

export const RigStatus = z.object({
  rig: Name,
  state: z.enum(['offline', 'idle', 'moving', 'stopped']),
  pose: Pose.optional().describe('The last place of rest; absent until every axis is homed.'),
  detail: z.string().optional().describe('Why the rig is offline or stopped.'),
});
export type RigStatus = z.infer<typeof RigStatus>;

export const rigStopped = (rig: string, reason: string): Failure =>
  new Failure('stopped', `Rig ${rig} is stopped because ${reason}; when it is safe, run "tablehand reset".`);

export function refuseUnlessUsable({ rig, state, detail = 'of a fault' }: RigStatus): void {
  if (state === 'stopped') throw rigStopped(rig, detail);
  if (state === 'offline') throw new Failure('gantry-fault', `Rig ${rig} is offline: ${detail}`);
}
