import { Failure } from '../../../contracts/messages/failure.ts';
import type { SerialGantry } from '../../../contracts/rig/devices.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { letterOf } from '../../../contracts/jobs/narration.ts';
import { DIALECTS, fixed } from '../../../lib/machine/dialects.ts';
import { axesOf, lengthBetween, withTarget } from '../../../lib/machine/poses.ts';
import type { Channel } from '../gcode/channel.ts';
import type { Driver } from '../gcode/gantry.ts';
import type { Identity } from '../gcode/identify.ts';
import type { Link } from '../gcode/link.ts';
import { Motion } from '../gcode/motion.ts';
import { adviceOnBuild, quickStopOf } from './builds.ts';
import { MarlinLink } from './link.ts';
import { type Box, limitsIn, softEndstopsIn } from './protocol.ts';
import { refuseUnlessMarlin } from './trial.ts';

/** M114 gives two decimals, and on some makers' builds only one. */
const ROUNDING_MM = 0.06;
/** No stop ends a G4, and the pump would run for as long as it lasts. */
const LONGEST_DWELL_MS = 250;
/**
 * Bed levelling and a delta's arms each cut a move into blocks. If those are more than the planner holds, the rest is
 * planned after M410, and the head goes on.
 */
const MOST_BLOCKS = 10;
const LEVELLED_BLOCK_MM = 5;
/** Where a delta does not tell: Marlin's default. */
const USUAL_BLOCKS_PER_S = 200;
/** The fan output follows its command this much later, at most. */
const OUTPUT_LAG_MS = 300;

/** Lines to and from a Marlin, over its own port or through a print server. */
export type MarlinCommands = Link & { hasQuickStop: boolean };

export async function marlinDriver(
  channel: Channel,
  identity: Identity,
  _: SerialGantry,
  safeState: string[],
): Promise<Driver> {
  if (!identity.family) await refuseUnlessMarlin(channel, identity);
  const link = new MarlinLink(channel, safeState, quickStopOf(identity));
  await link.renumber();
  await link.learnHowToStop();
  return marlinDriverOn(link, identity, safeState);
}

export async function marlinDriverOn(link: MarlinCommands, identity: Identity, safeState: string[]): Promise<Driver> {
  const motion = new Motion(link, DIALECTS.marlin, ROUNDING_MM);
  const settings = await link.ask('M503');
  // Only a delta has M665.
  const arms = settings.find((line) => /\bM665 /.test(line));
  const isDelta = arms !== undefined;
  const askSoftEndstops = async (): Promise<Box> => (isDelta ? {} : softEndstopsIn(await link.ask('M211')));

  /** Soft endstops are a box, so whatever lies between targets that were taken as given is not clamped either. */
  let proven = await askSoftEndstops();
  const isProven = (axis: keyof Pose, mm: number) => !!proven[axis] && mm >= proven[axis][0] && mm <= proven[axis][1];

  /** The last move took Z down to a height that is not proven. */
  let owesCheck = false;

  /** Marlin reports where its queue ends; before version 2 it first waits for the queue to run out. */
  async function refuseIfClamped(axes: (keyof Pose)[]) {
    owesCheck = false;
    const target = await motion.end();
    const taken = await link.position();
    for (const axis of axes) {
      const mm = target[axis];
      if (Math.abs(taken[axis] - mm) > ROUNDING_MM) {
        motion.forgetPosition();
        await motion.settle();
        throw new Failure(
          'gantry-fault',
          `The firmware went to ${letterOf(axis)} ${taken[axis]} mm in place of ${mm} mm; narrow the profile's travel to its soft endstops.`,
        );
      }
      proven[axis] = [Math.min(mm, proven[axis]?.[0] ?? mm), Math.max(mm, proven[axis]?.[1] ?? mm)];
    }
  }

  const mayLevel = settings.some((line) => /\bM420 /.test(line));
  const blocksPerS = isDelta ? Number(/ S([\d.]+)/.exec(arms)?.[1] ?? USUAL_BLOCKS_PER_S) : 0;

  /** All but the last of the pieces of a long move. */
  async function approach(target: Partial<Pose>, speedMmPerS: number) {
    const from = await motion.end();
    const to = withTarget(from, target);
    const acrossMm = Math.hypot(to.xMm - from.xMm, to.yMm - from.yMm);
    if (acrossMm === 0) return;
    const blocks = isDelta ? (blocksPerS * lengthBetween(from, to)) / speedMmPerS : acrossMm / LEVELLED_BLOCK_MM;
    const pieces = Math.ceil(blocks / MOST_BLOCKS);
    for (let piece = 1; piece < pieces && Number.isFinite(pieces); piece++) {
      const part = axesOf(target).map((axis) => [axis, from[axis] + ((to[axis] - from[axis]) * piece) / pieces]);
      await motion.move(Object.fromEntries(part) as Partial<Pose>, speedMmPerS);
    }
  }

  async function moveTo(target: Partial<Pose>, speedMmPerS: number) {
    const axes = axesOf(target);
    if (mayLevel || isDelta) await approach(target, speedMmPerS);
    await motion.move(target, speedMmPerS);
    owesCheck = false;
    if (axes.every((axis) => isProven(axis, target[axis]!))) return;
    // Asking would hold a tap on the screen. A descent that is clamped only leaves the tool higher, so it can wait.
    owesCheck = axes.length === 1 && target.zMm! < (proven.zMm?.[0] ?? -Infinity);
    if (!owesCheck) await refuseIfClamped(axes);
  }

  async function settle() {
    await motion.settle();
    if (owesCheck) await refuseIfClamped(['zMm']);
  }

  async function dwell(ms: number) {
    let leftMs = Number(fixed(ms));
    if (owesCheck) await refuseIfClamped(['zMm']);
    do await motion.dwell(Math.min(leftMs, LONGEST_DWELL_MS));
    while ((leftMs -= LONGEST_DWELL_MS) > 0);
  }

  const has = (capability: string) => identity.lines.includes(`Cap:${capability}:1`);
  const lacks = (capability: string) => identity.lines.includes(`Cap:${capability}:0`);
  const advice = [
    adviceOnBuild(identity),
    !link.hasQuickStop &&
      'The firmware has no M410, so a stop in mid-move shuts it down with M112, and it must be restarted.',
    link.hasQuickStop &&
      !has('EMERGENCY_PARSER') &&
      'Build Marlin with EMERGENCY_PARSER, so that it hears a stop whatever it is doing.',
    !has('Z_PROBE') &&
      !lacks('Z_PROBE') &&
      'Marlin does not say whether it has a bed probe, so Z is homed only over an empty bed; build it with EXTENDED_CAPABILITIES_REPORT.',
  ];

  return {
    link,
    motion,
    farewell: ['M84 S120'],
    firmware: {
      name: 'marlin',
      version: identity.name?.replace(/^Marlin[ _]*|\s*\(.*/g, '') ?? 'unknown',
      advice: advice.filter((line) => line !== false),
    },
    homesZOverBed: !lacks('Z_PROBE'),
    homesZWithXy: isDelta,
    zLimits: limitsIn(settings, ['Z']),
    xyLimits: limitsIn(settings, ['X', 'Y']),
    moveTo,
    moveBy: async (offset, speedMmPerS) => moveTo(await motion.targetOf(offset), speedMmPerS),
    async lift(mm, speedMmPerS) {
      await motion.move(await motion.targetOf({ zMm: mm }), speedMmPerS);
      // The top of the travel may have cut it short, which is high enough.
      motion.forgetPosition();
    },
    async home(axes) {
      // A stop during homing shuts Marlin down, and its outputs then stay as they are.
      await motion.finish();
      for (const command of safeState) await link.send(command);
      if (safeState.length > 0) await dwell(OUTPUT_LAG_MS);
      // Soft endstops begin to act only now.
      proven = await askSoftEndstops();
      await motion.home(axes === 'xy' ? 'G28 X Y' : 'G28 Z');
    },
    dwell,
    settle,
  };
}
