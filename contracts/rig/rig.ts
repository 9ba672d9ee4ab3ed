import { z } from 'zod';
import { gameNames, pluginOf, withGames } from '../games/installed.ts';
import { Failure } from '../messages/failure.ts';
import { Game, Name, Time } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';
import { Calibration } from './calibration.ts';
import { CameraModel } from './camera-model.ts';
import { Firmware } from './devices.ts';
import { AXES, Pose } from './motion.ts';
import { letterOf } from '../jobs/narration.ts';
import { canPlay, Tool, Touchable, USUAL_OBJECT } from './tool.ts';

const Range = z
  .tuple([z.number().min(-10_000), z.number().max(10_000)])
  .refine(([low, high]) => low < high, 'the lower limit comes first');

export const Travel = z.strictObject({ xMm: Range, yMm: Range, zMm: Range });
export type Travel = z.infer<typeof Travel>;

export const PlayArea = Travel.omit({ zMm: true });
export type PlayArea = z.infer<typeof PlayArea>;

export const TouchHeights = z.partialRecord(Touchable, z.number());

export const Positioning = z.enum(['auto', 'open-loop', 'closed-loop']);
export type Positioning = z.infer<typeof Positioning>;

const Homing = z.strictObject({
  xy: z.enum(['switches', 'camera', 'hand']).default('switches').describe('How X and Y are found.'),
  z: z.enum(['switches', 'hand', 'servo']).default('switches').describe('How Z is found.'),
  liftMm: z.number().min(0).max(100).describe('The height that clears what lies on the bed.'),
  zAt: Pose.omit({ zMm: true }).strict().optional().describe('A bare spot of the bed, where Z is homed.'),
  confirmZ: z.boolean().default(false).describe('Whether Z is homed only once a person says that the bed is empty.'),
  originMm: Pose.strict()
    .default({ xMm: 0, yMm: 0, zMm: 0 })
    .describe("The table's origin in the firmware's coordinates, once it has homed by switches."),
});

/** What differs for one game, on a rig whose tools are swapped. Every tool's tip must be at the same X and Y. */
export const Setup = z.strictObject({
  tool: Tool.refine(({ touchZMm }) => touchZMm !== undefined, 'needs its touchZMm: only the main tool can be taught'),
  look: Pose.strict().optional(),
  cameraModel: CameraModel.optional().describe('Until "tablehand calibrate" has measured one.'),
});

/** What the planner may know of a rig: its shape, but not how its devices are reached. */
export const CommonGeometry = z.object({
  travel: Travel.describe('The box that the tool may not leave: the two ends of each axis.'),
  playArea: PlayArea.optional().describe('Where things may lie; all of the travel if absent.'),
  table: z.strictObject({
    movesIn: z.array(z.enum(['x', 'y'])).describe('The axes that carry the table instead of the head.'),
    carriesCamera: z.boolean().describe('Whether the camera rides on the table.'),
  }),
  homing: Homing,
  look: Pose.strict().describe('Where the head waits, clear of the view, while the camera looks.'),
  tool: Tool,
  touchHeights: TouchHeights.optional(),
  positioning: Positioning.default('auto').describe('Whether the camera checks each move; auto does where needed.'),
  calibration: Calibration.optional().describe('Made by hand. A camera model outranks it.'),
  cameraModel: CameraModel.optional().describe('Until "tablehand calibrate" has measured one.'),
  forGames: z.record(Game, Setup.loose()).optional(),
});
/** With the sections of the games, whichever the bridge has. */
export const RigGeometry: z.ZodType<RigGeometry> = withGames(CommonGeometry.loose(), 'profile');
export type RigGeometry = z.infer<typeof CommonGeometry>;

/** The rig as it is set up for a game. */
export function setUpFor<Rig extends RigGeometry>(rig: Rig, game: Game | undefined): Rig {
  const setup = game && rig.forGames?.[game];
  if (!setup) return rig;
  const { tool } = setup;
  const touchHeights = tool.touchZMm === undefined ? {} : { [USUAL_OBJECT[tool.type]]: tool.touchZMm };
  const homing = { ...rig.homing, liftMm: Math.max(rig.homing.liftMm, tool.hoverZMm) };
  const cameraModel = rig.cameraModel ?? setup.cameraModel;
  return { ...rig, ...setup, homing, touchHeights, cameraModel };
}

/** Leaves out what is no game, and takes any rig as it finds it. */
export const gamesOn = (rig: RigGeometry | undefined): Game[] =>
  gameNames().filter((game) => !pluginOf(game)!.setUpFor && canPlay(game, rig && setUpFor(rig, game).tool));

/** Whether a place lies in the area, or less than `marginMm` outside it. */
export const isInArea = (place: Omit<Pose, 'zMm'>, area: PlayArea, marginMm = 0): boolean =>
  (['xMm', 'yMm'] as const).every(
    (axis) => place[axis] >= area[axis][0] - marginMm && place[axis] <= area[axis][1] + marginMm,
  );

/** Says which limit a place breaks, if any. */
export function beyondTravel(place: Partial<Pose>, travel: Travel): string | undefined {
  for (const axis of AXES) {
    const value = place[axis];
    const [low, high] = travel[axis];
    if (value !== undefined && !(value >= low && value <= high)) {
      return `${letterOf(axis)} ${value} mm is outside the travel of ${low} to ${high} mm`;
    }
  }
  return undefined;
}

export const RigStatus = z.object({
  rig: Name,
  state: z
    .enum(['offline', 'idle', 'moving', 'stopped'])
    .describe('It is stopped only once it is known to be at rest.'),
  pose: Pose.optional().describe('The last place of rest; absent until every axis is homed.'),
  position: Pose.partial().optional().describe('The same, for those axes that are homed.'),
  detail: z.string().optional().describe('Why the rig is offline or stopped.'),
  pendingStop: z
    .object({ reason: z.string(), error: Problem.optional().describe('Absent while the machine may yet confirm it.') })
    .optional()
    .describe('A stop that holds until a reset, though the machine is not known to be at rest.'),
  isInUse: z.boolean().optional().describe('Whether it is offline because its printer is printing, or hot.'),
});
export type RigStatus = z.infer<typeof RigStatus>;

export const RigDescription = z.object({
  status: RigStatus,
  geometry: RigGeometry.optional().describe('Absent on a manual rig.'),
  games: z.array(Game).describe('Those that its tool can play.'),
  firmware: Firmware.optional().describe('While the gantry is connected.'),
  cannotTap: Problem.optional().describe('Why a stylus on this gantry would be too slow to tap, with the remedy.'),
  camera: z.string().optional().describe("The camera's driver."),
  clock: Time.optional().describe("The bridge's own, by which motions expire."),
});
export type RigDescription = z.infer<typeof RigDescription>;

export const rigStopped = (rig: string, reason: string): Failure =>
  new Failure('stopped', `Rig ${rig} is stopped because ${reason}.`).withRemedy('reset');

/** What a stop has come to, once that is known. */
export function outcomeOfStop({ rig, state, detail = 'of a fault', pendingStop }: RigStatus): Failure | undefined {
  if (state === 'stopped') return rigStopped(rig, detail);
  return pendingStop?.error && Failure.from(pendingStop.error);
}

export const notYetStopped = (rig: string): Failure =>
  new Failure(
    'not-stopped',
    `Rig ${rig} was told to stop, and has not confirmed it yet; if it is moving, cut its power.`,
  );

export function refuseUnlessUsable(status: RigStatus): void {
  const { rig, state, detail = 'of a fault', pendingStop, isInUse } = status;
  if (state === 'stopped' || pendingStop) throw outcomeOfStop(status) ?? notYetStopped(rig);
  if (state === 'offline')
    throw new Failure(isInUse ? 'printer-in-use' : 'gantry-fault', `Rig ${rig} is offline: ${detail}`);
}

export const noGantry = (rig: string): Failure =>
  new Failure('wrong-tool', `Rig ${rig} is a manual one: it has no gantry to move.`);
