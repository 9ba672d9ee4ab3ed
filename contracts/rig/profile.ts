import { z } from 'zod';
import { fieldsOfGames, gameNames, reserveFields } from '../games/installed.ts';
import { Name } from '../messages/names.ts';
import { CameraSettings } from './cameras.ts';
import { type Action, GantrySettings, isPinAction } from './devices.ts';
import type { Pose } from './motion.ts';
import { beyondTravel, CommonGeometry, type RigGeometry, Setup } from './rig.ts';

export const PROFILE_VERSION = 1;

const Common = z.strictObject({
  version: z.literal(PROFILE_VERSION),
  name: Name.describe('The rig in subjects and routes. Calibrations are stored under it.'),
  camera: CameraSettings,
});

/** A camera alone: a person makes the moves. */
export const ManualProfile = Common.extend({ gantry: z.strictObject({ driver: z.literal('manual') }) });
export type ManualProfile = z.infer<typeof ManualProfile>;

const Fields = Common.extend({
  gantry: GantrySettings,
  ...CommonGeometry.omit({ touchHeights: true }).shape,
});
export type MachineProfile = z.infer<typeof Fields> & RigGeometry;
export type RigProfile = MachineProfile | ManualProfile;

export const hasGantry = (profile: RigProfile): profile is MachineProfile => profile.gantry.driver !== 'manual';

/** What the bus may hear of a profile. A device's address can hold a password. */
export function geometryOf(profile: MachineProfile): RigGeometry {
  const { version: _version, name: _name, gantry: _gantry, camera: _camera, ...geometry } = profile;
  return geometry;
}

/** The path of a field, and what is wrong with it, if anything. */
type Complaint = [path: string, message: string | false | undefined];

interface Rule {
  reads: string[];
  check: (profile: MachineProfile) => Complaint[];
}

const inTravel = (section: string, places: (profile: MachineProfile) => object): Rule => ({
  reads: ['travel', section],
  check: (profile) =>
    Object.entries(places(profile)).map(([path, place]) => [
      path,
      beyondTravel((place ?? {}) as Partial<Pose>, profile.travel),
    ]),
});

const RULES: Rule[] = [
  inTravel('look', ({ look }) => ({ look })),
  inTravel('homing', ({ homing }) => ({ 'homing.zAt': homing.zAt })),
  inTravel('tool', ({ tool }) => ({
    'tool.touchZMm': { zMm: tool.touchZMm },
    'tool.hoverZMm': { zMm: tool.hoverZMm },
  })),
  inTravel('playArea', ({ playArea }) => ({
    'playArea.xMm.0': { xMm: playArea?.xMm[0] },
    'playArea.xMm.1': { xMm: playArea?.xMm[1] },
    'playArea.yMm.0': { yMm: playArea?.yMm[0] },
    'playArea.yMm.1': { yMm: playArea?.yMm[1] },
  })),
  {
    reads: ['tool'],
    check: ({ tool }) => [['tool.hoverZMm', tool.hoverZMm <= (tool.touchZMm ?? -Infinity) && 'must be above touchZMm']],
  },
  {
    reads: ['tool', 'look'],
    check: ({ tool, look }) => [['look.zMm', look.zMm < tool.hoverZMm && 'must not be below tool.hoverZMm']],
  },
  {
    reads: ['homing'],
    check: ({ homing: { xy, z, zAt } }) => [
      ['homing.zAt', !zAt && (xy === 'switches' || z === 'switches') && 'is needed for homing by switches'],
    ],
  },
  { reads: ['gantry', 'homing'], check: homingFitsGantry },
  { reads: ['gantry', 'tool', 'travel'], check: servoHasTwoPositions },
  { reads: ['gantry', 'tool'], check: outputsFitGantry },
];

/** Every `xMm` and `yMm` in a game's section is a place of the table, or the two ends of a span of it. */
function placesIn(value: unknown, path: string): [string, object][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]): [string, object][] => {
    if (key !== 'xMm' && key !== 'yMm') return placesIn(inner, `${path}.${key}`);
    return [inner].flat().map((mm: unknown) => [`${path}.${key}`, { [key]: mm }]);
  });
}

const sectionInTravel = (section: string): Rule => ({
  reads: ['travel', section],
  check: (profile) =>
    placesIn(profile[section as keyof MachineProfile], section).map(([path, place]) => [
      path,
      beyondTravel(place, profile.travel),
    ]),
});

reserveFields(Fields, 'profile');

/** A rule is skipped only when a section that it reads is itself at fault, so one run lists every error. */
export const MachineProfile = z.lazy(() => {
  const sections = fieldsOfGames('profile');
  const rules = [...RULES, ...Object.keys(sections).map(sectionInTravel)];
  const forGames = z
    .partialRecord(z.enum(gameNames()), Setup.extend(sections))
    .optional()
    .describe('By game: its own `tool`, and if need be its `look` and its section, on a rig whose tools are swapped.');
  return (Fields.extend({ ...sections, forGames }) as unknown as typeof Fields).superRefine(
    (profile, context) => {
      const unsound = context.issues.filter(({ code }) => code !== 'unrecognized_keys').map(({ path }) => path?.[0]);
      for (const { reads, check } of rules) {
        if (reads.some((section) => unsound.includes(section))) continue;
        const complaints = [...check(profile), ...(unsound.includes('forGames') ? [] : ofSetups(profile, check))];
        for (const [path, message] of complaints) {
          if (message) context.addIssue({ code: 'custom', path: path.split('.'), message });
        }
      }
    },
    { when: ({ value }) => typeof value === 'object' && value !== null && !Array.isArray(value) },
  );
});

/** A game's set-up obeys the same rules as the sections that it replaces. */
function ofSetups(profile: MachineProfile, check: Rule['check']): Complaint[] {
  return Object.entries(profile.forGames ?? {}).flatMap(([game, setup]) =>
    check({ ...profile, ...setup })
      .filter(([path]) => path.split('.')[0]! in setup)
      .map(([path, message]): Complaint => [`forGames.${game}.${path}`, message]),
  );
}

function homingFitsGantry({ gantry, homing }: MachineProfile): Complaint[] {
  const isGpio = gantry.driver === 'gpio';
  const isEbb = gantry.driver === 'ebb';
  return [
    ['homing.xy', isEbb && homing.xy === 'switches' && 'must be "camera" or "hand": an EiBotBoard has no switches'],
    ['gantry.zServo', isEbb && !gantry.zServo && 'is needed: an EiBotBoard has no Z motor'],
    ['homing.z', (homing.z === 'servo') !== !!gantry.zServo && 'must be "servo" exactly when there is a gantry.zServo'],
    ['homing.xy', isGpio && homing.xy === 'switches' && 'must be "camera" or "hand": the gpio driver has no switches'],
    ['homing.z', isGpio && homing.z === 'switches' && 'must be "hand" or "servo": the gpio driver has no switches'],
    ['gantry.motors.z', isGpio && !gantry.motors.z && !gantry.zServo && 'is needed, unless there is a zServo'],
  ];
}

function servoHasTwoPositions({ gantry, tool, travel }: MachineProfile): Complaint[] {
  const fits = travel.zMm[0] === tool.touchZMm && travel.zMm[1] === tool.hoverZMm;
  return [['travel.zMm', !!gantry.zServo && !fits && "must be the servo's two positions: [touchZMm, hoverZMm]"]];
}

function outputsFitGantry({ gantry, tool }: MachineProfile): Complaint[] {
  const wrist = tool.type === 'gripper' ? tool.wrist?.set : undefined;
  const outputs = Object.entries({
    'gantry.zServo.up': gantry.zServo?.up,
    'gantry.zServo.down': gantry.zServo?.down,
    ...(tool.type === 'suction' && { 'tool.on': tool.on, 'tool.off': tool.off }),
    ...(tool.type === 'gripper' && { 'tool.close': tool.close, 'tool.open': tool.open }),
    'tool.wrist.set': typeof wrist === 'object' ? { ...wrist, duty: 0 } : wrist,
  }).filter((entry): entry is [string, Action] => entry[1] !== undefined);
  if (gantry.driver !== 'gpio') {
    return outputs.map(([path, action]) => [path, isPinAction(action) && 'must be G-code; pins need the gpio driver']);
  }
  const taken = [...Object.values(gantry.motors).flatMap((motor) => motor?.pins ?? []), gantry.buttonPin];
  const twice = taken.find((pin, index) => pin !== undefined && taken.indexOf(pin) !== index);
  return [
    ['gantry', twice !== undefined && `pin ${twice} is used twice`],
    ...outputs.map(([path, action]): Complaint => [
      path,
      isPinAction(action)
        ? taken.includes(action.pin) && `pin ${action.pin} belongs to a motor or the button`
        : 'must be { pin, duty }; the gpio driver knows no G-code',
    ]),
  ];
}
