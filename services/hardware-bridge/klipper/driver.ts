import { isFailure } from '../../../contracts/messages/failure.ts';
import type { GantrySettings, SerialGantry } from '../../../contracts/rig/devices.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { letterOf } from '../../../contracts/jobs/narration.ts';
import { DIALECTS, fixed } from '../../../lib/machine/dialects.ts';
import { axesOf } from '../../../lib/machine/poses.ts';
import type { Channel } from '../gcode/channel.ts';
import type { Driver } from '../gcode/gantry.ts';
import type { Identity } from '../gcode/identify.ts';
import { Motion } from '../gcode/motion.ts';
import type { Homing, KlipperConfig } from './config.ts';
import { KlipperLink } from './link.ts';
import { commandsIn } from './protocol.ts';

const PRETEND = 'SET_KINEMATIC_POSITION';
/** Far below any idle time-out in use, which is 600 s by default. */
const AWAKE_MS = 30_000;
const NUDGE_MM = 0.01;
/** Commands whose meaning the driver relies on. G28 has rules of its own. */
const RELIED_ON = ['G1', 'G4', 'G90', 'M400', 'M114'];

type Facts = Homing & Partial<KlipperConfig>;

/** On its virtual serial port, where all that Klipper tells of its configuration is a list of commands. */
export async function klipperDriver(channel: Channel, identity: Identity, settings: SerialGantry): Promise<Driver> {
  const link = new KlipperLink(channel);
  // A shutdown may be a person's emergency stop, so it is for a person to end: this loses the connection.
  await link.send('STATUS');
  const commands = commandsIn(await link.ask('HELP'));
  const zWithXy = [
    commands.includes('G28') && 'a macro has replaced G28',
    commands.includes('DELTA_CALIBRATE') && 'it is a delta',
    // [homing_override] and [safe_z_home] leave no trace on this port, so only the profile can rule them out.
    !settings.plainHoming &&
      'its serial port does not show printer.cfg (go through Moonraker, or set gantry.plainHoming to true if that has neither [homing_override] nor [safe_z_home])',
  ].find((cause) => cause !== false);
  // A probe, or the lack of a Z switch, means that Z homes over the bed.
  const isZOverBed = !!zWithXy || commands.includes('PROBE') || !commands.includes('Z_ENDSTOP_CALIBRATE');
  const version = /FIRMWARE_VERSION:(\S+)/.exec(identity.lines.join(' '))?.[1] ?? 'unknown';
  return klipperDriverOn(link, settings, version, { canPretend: commands.includes(PRETEND), zWithXy, isZOverBed });
}

export function klipperDriverOn(link: KlipperLink, settings: GantrySettings, version: string, facts: Facts): Driver {
  const motion = new Motion(link, DIALECTS.klipper);
  const { canPretend, macros = [], idleTimeoutS = Infinity } = facts;
  const homesZWithXy = !settings.zServo && !!facts.zWithXy;
  const replaced = RELIED_ON.filter((command) => macros.includes(command));
  let awakeUntil = 0;

  /** False if Klipper refuses because an axis is not homed. */
  async function tryMove(target: Partial<Pose>, speedMmPerS: number): Promise<boolean> {
    try {
      await motion.move(target, speedMmPerS);
    } catch (error) {
      if (isFailure(error, 'not-homed')) return false;
      if (!isFailure(error, 'out-of-reach')) throw error;
    }
    return true;
  }

  /** Before 0.13 Klipper ignores SET_HOMED and CLEAR_HOMED, and takes every axis for homed. Only M84 undoes that. */
  async function stopPretending(axes: (keyof Pose)[], speedMmPerS: number) {
    await motion.send(`${PRETEND} SET_HOMED= CLEAR_HOMED=${axes.map(letterOf).join('')}`);
    if (await tryMove(await motion.targetOf({ [axes[0]!]: NUDGE_MM }), speedMmPerS)) await motion.send('M84');
  }

  async function home(axes: 'xy' | 'z') {
    const before = axes === 'xy' && homesZWithXy && (await motion.position());
    await motion.home(axes === 'xy' ? 'G28 X Y' : 'G28 Z');
    // A script that has homed Z may have left the tool on the bed.
    if (before && (await motion.position()).zMm < before.zMm) await tryMove({ zMm: before.zMm }, settings.liftMmPerS);
  }

  async function keepAwake() {
    if (performance.now() < awakeUntil) return;
    awakeUntil = performance.now() + Math.min(AWAKE_MS, (1000 * idleTimeoutS) / 3);
    await link.send('G4 P0');
  }

  async function moveBy(offset: Partial<Pose>, speedMmPerS: number) {
    const move = async () => motion.move(await motion.targetOf(offset), speedMmPerS);
    try {
      await move();
    } catch (error) {
      if (!isFailure(error, 'not-homed') || !canPretend) throw error;
      // For this one move Klipper is told of a place from which the offset stays within its travel.
      const letters = axesOf(offset).map(letterOf).join('');
      const place = axesOf(offset).map((axis) => `${letterOf(axis)}=${fixed(Math.max(0, -offset[axis]!))}`);
      await motion.send(`${PRETEND} ${place.join(' ')} SET_HOMED=${letters}`);
      motion.forgetPosition();
      await move().finally(() => stopPretending(axesOf(offset), speedMmPerS));
    }
  }

  return {
    link,
    motion,
    keepAwake,
    farewell: [],
    firmware: {
      name: 'klipper',
      version,
      advice: [
        !canPretend &&
          'Klipper cannot lift the tool before it homes; add [force_move] with enable_force_move: True to printer.cfg.',
        homesZWithXy &&
          `Klipper may home Z along with X and Y, as ${facts.zWithXy}, so all homing waits for an empty bed.`,
        replaced.length > 0 &&
          `printer.cfg has a macro in place of ${replaced.join(' and ')}; check that it does what Klipper's own does.`,
      ].filter((line) => line !== false),
    },
    homesZWithXy,
    homesZOverBed: facts.isZOverBed,
    zLimits: facts.zLimits,
    xyLimits: facts.xyLimits,
    moveTo: (target, speedMmPerS) => motion.move(target, speedMmPerS),
    moveBy,
    async lift(mm, speedMmPerS) {
      await moveBy({ zMm: mm }, speedMmPerS).catch((error: unknown) => {
        // So near the top of the travel, it is high enough.
        if (!isFailure(error, 'out-of-reach')) throw error;
      });
    },
    home,
    dwell: (ms) => motion.dwell(ms),
    settle: () => motion.settle(),
  };
}
