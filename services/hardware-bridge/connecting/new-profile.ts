// A preset, fitted to the machine that was found.
import { plugins } from '../../../contracts/games/installed.ts';
import type { NewMachine } from '../../../contracts/lab/connecting.ts';
import { Failure, validate } from '../../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { CameraSettings } from '../../../contracts/rig/cameras.ts';
import { hasGantry, MachineProfile, type RigProfile } from '../../../contracts/rig/profile.ts';
import type { Travel } from '../../../contracts/rig/rig.ts';
import type { ToolType } from '../../../contracts/rig/tool.ts';
import { loadProfile } from '../../../lib/machine/profile.ts';
import type { Preset } from './presets.ts';
import type { Found } from './probe.ts';

type Span = Travel['xMm'];

/** Grbl backs off its switches after homing, and a move to the very end would trip them. */
const SWITCH_MARGIN_MM = 5;

const shippedOf = ({ name }: Preset) => loadProfile({ profile: name });
const clamped = (mm: number, [low, high]: Span) => Math.min(Math.max(mm, low), high);

/** The part of the firmware's travel that the table has, and where the table's origin lies in it. */
function reachOf({ family, travel }: Found): { xMm: Span; yMm: Span; origin: Point } | undefined {
  if (!travel) return undefined;
  const [x, y] = [travel.xMm, travel.yMm].map(([low, high]): { span: Span; origin: number } =>
    family === 'grbl'
      ? { span: [0, rounded(high - low - 2 * SWITCH_MARGIN_MM, 2)], origin: low + SWITCH_MARGIN_MM }
      : // Below 0 a printer's head is beside its bed.
        { span: [Math.max(low, 0), high], origin: 0 },
  );
  return { xMm: x!.span, yMm: y!.span, origin: [x!.origin, y!.origin] };
}

export function offerOf(preset: Preset, found: Found) {
  const shipped = shippedOf(preset);
  const offer = { value: preset.name, label: preset.title };
  if (!hasGantry(shipped)) return { ...offer, tools: [] };
  const { xMm, yMm } = reachOf(found) ?? shipped.travel;
  const tools = [shipped.tool.type, ...(Object.keys(preset.otherTools ?? {}) as ToolType[])];
  return { ...offer, sizeMm: [xMm[1], yMm[1]] as Point, tools };
}

function travelOf(shipped: MachineProfile, found: Found, sizeMm?: Point): Travel {
  const told = reachOf(found);
  const { xMm, yMm } = told ?? shipped.travel;
  const [widthMm, depthMm] = sizeMm ?? [xMm[1], yMm[1]];
  if (told && (widthMm > xMm[1] || depthMm > yMm[1])) {
    throw new Failure('out-of-reach', `The machine says that it travels ${xMm[1]} x ${yMm[1]} mm; choose no more.`);
  }
  const toldZ = shipped.gantry.zServo ? undefined : found.travel?.zMm;
  const zMm = shipped.travel.zMm.map((mm) => (toldZ ? clamped(mm, toldZ) : mm)) as Span;
  return { xMm: [xMm[0], widthMm], yMm: [yMm[0], depthMm], zMm };
}

/** A place of the preset keeps its distance from the nearer end of each axis. */
function moved<Place extends { xMm: number; yMm: number }>(place: Place, from: Travel, to: Travel): Place {
  const [xMm, yMm] = (['xMm', 'yMm'] as const).map((axis) => {
    const fromEndMm = from[axis][1] - place[axis];
    return clamped(fromEndMm < place[axis] ? rounded(to[axis][1] - fromEndMm, 2) : place[axis], to[axis]);
  });
  return { ...place, xMm, yMm };
}

function toolOf(preset: Preset, shipped: MachineProfile, type = shipped.tool.type): object {
  if (type === shipped.tool.type) return shipped.tool;
  const other = preset.otherTools?.[type];
  if (!other) throw new Failure('wrong-tool', `The preset ${preset.name} has no ${type}.`);
  return { type, ...other };
}

type Choices = Pick<NewMachine, 'tool' | 'sizeMm'> & { name: string; camera: CameraSettings };

export function newProfile(preset: Preset, found: Found, { name, camera, tool, sizeMm }: Choices): RigProfile {
  const shipped = shippedOf(preset);
  if (!hasGantry(shipped)) return { ...shipped, name, camera };

  const travel = travelOf(shipped, found, sizeMm);
  const { zServo, travelMmPerS, liftMmPerS } = shipped.gantry;
  const speeds = {
    travelMmPerS: Math.min(travelMmPerS, found.travelMmPerS ?? Infinity),
    liftMmPerS: Math.min(liftMmPerS, found.liftMmPerS ?? Infinity),
  };
  const gantry = found.link ? { ...found.link, ...speeds, ...(zServo && { zServo }) } : shipped.gantry;

  const homing = { ...shipped.homing };
  homing.zAt &&= moved(homing.zAt, shipped.travel, travel);
  // Grbl knows its travel only if it has switches.
  const origin = found.family === 'grbl' && reachOf(found)?.origin;
  if (origin)
    Object.assign(homing, {
      xy: 'switches',
      zAt: { xMm: 0, yMm: 0 },
      originMm: { xMm: origin[0], yMm: origin[1], zMm: 0 },
    });

  const games = plugins().filter((game) => game.tool === tool && tool !== shipped.tool.type);
  const places = games.flatMap((game) => Object.entries(game.placesOn?.([travel.xMm[1], travel.yMm[1]]) ?? {}));
  const look = moved(shipped.look, shipped.travel, travel);
  const profile = { ...shipped, name, gantry, camera, travel, homing, look, tool: toolOf(preset, shipped, tool) };
  const what = `On this machine, the preset ${preset.name}`;
  return validate(MachineProfile, { ...profile, ...Object.fromEntries(places) }, what, 'out-of-reach');
}
