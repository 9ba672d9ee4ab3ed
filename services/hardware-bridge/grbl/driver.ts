import { Failure } from '../../../contracts/messages/failure.ts';
import type { SerialGantry } from '../../../contracts/rig/devices.ts';
import { notHomed } from '../../../contracts/rig/motion.ts';
import { DIALECTS } from '../../../lib/machine/dialects.ts';
import type { Channel } from '../gcode/channel.ts';
import { type Driver, linesOf } from '../gcode/gantry.ts';
import type { Identity } from '../gcode/identify.ts';
import { Motion } from '../gcode/motion.ts';
import { GrblLink } from './link.ts';
import { hasSwitches, homesZDownwards, limitsIn, type Settings, versionIn } from './protocol.ts';

const Z_HOMES_DOWNWARDS =
  'Grbl homes every axis at once, and $23 makes Z home downwards, onto whatever lies there; put its switch at the top, and take 4 off $23.';

const NO_SERVO_PULSES =
  'The pen\'s servo is on the spindle output, where stock Grbl gives 980 pulses a second in place of 50, so the pen would not lift. Install a servo build; once M3 and M5 move the pen in "tablehand gcode", type $I=SERVO there (in FluidNC, $Firmware/Build=SERVO).';

/** Servo builds answer as stock Grbl does, but for the note that a person may store in them. grblHAL tells its rate. */
function pulsesServo(buildInfo: string[], settings: Settings): boolean {
  const hertz = settings.get(33) ?? 0;
  return (hertz >= 40 && hertz <= 400) || buildInfo.some((line) => /^\[(VER:)?\d.*servo/i.test(line));
}

/** A setting that a firmware does not list, as FluidNC has no `$1`, calls for no advice. */
function adviceOn(settings: Settings, lowersZ: boolean): string[] {
  const holdMs = settings.get(1) ?? 255;
  return [
    holdMs !== 255 && `The motors let go ${holdMs} ms after each move, and can slip; set $1=255.`,
    !hasSwitches(settings) && 'Homing is off; if the machine has switches, set $22=1.',
    hasSwitches(settings) &&
      settings.get(20) !== 1 &&
      'Soft limits are off; set the travel in $130 to $132, then $20=1.',
    hasSwitches(settings) && lowersZ && Z_HOMES_DOWNWARDS,
    settings.get(32) === 1 && 'Laser mode ties the spindle output to motion, which upsets a pump or servo; set $32=0.',
  ].filter((line) => line !== false);
}

/** Grbl 0.9 and 1.1, grblHAL and FluidNC. */
export async function grblDriver(channel: Channel, _: Identity, { zServo }: SerialGantry): Promise<Driver> {
  const link = new GrblLink(channel);
  const motion = new Motion(link, DIALECTS.grbl);
  // An earlier host may have left it moving, held or locked.
  link.stop();
  await link.untilAtRest();

  const buildInfo = await link.ask('$I');
  const version = versionIn(buildInfo);
  let settings = await link.settings();
  if (!limitsIn(settings, [0, 1])) {
    throw new Failure(
      'gantry-fault',
      `The gantry runs a Grbl from before 0.9, which lists no speeds; install Grbl 1.1.`,
    );
  }
  // 0.9 can be set to report no position at all.
  if (!(await link.tellsPosition())) throw new Failure('gantry-fault', 'Grbl does not report its position; set $10=1.');
  // A plotter has no Z motor for homing to lower.
  const lowersZ = () => !zServo && homesZDownwards(settings);

  const usesSpindle = [zServo?.up, zServo?.down].flatMap(linesOf).some((line) => /\bM0?[34](?!\d)/.test(line));
  const mayDragPen = usesSpindle && !pulsesServo(buildInfo, settings);
  // The usual servo build of 0.9 sends no pulses before its first M3, so M5 alone would leave a lowered pen down.
  if (usesSpindle && !mayDragPen && /^M0?5$/.test(linesOf(zServo!.up).join()))
    for (const command of ['M3 S0', 'M5']) await link.send(command);
  function refuseToDragPen() {
    if (mayDragPen) throw new Failure('invalid-config', NO_SERVO_PULSES);
  }

  const moveBy: Driver['moveBy'] = async (offset, speedMmPerS) => {
    refuseToDragPen();
    await motion.move(await motion.targetOf(offset), speedMmPerS);
  };

  return {
    link,
    motion,
    farewell: [],
    firmware: {
      name: 'grbl',
      version,
      advice: [...(mayDragPen ? [NO_SERVO_PULSES] : []), ...adviceOn(settings, lowersZ())],
    },
    homesZOverBed: false,
    zLimits: limitsIn(settings, [2]),
    xyLimits: limitsIn(settings, [0, 1]),
    async moveTo(target, speedMmPerS) {
      refuseToDragPen();
      if (link.needsHoming) throw notHomed();
      await motion.move(target, speedMmPerS);
    },
    moveBy,
    async lift(mm, speedMmPerS) {
      // Homing begins by raising Z, and until then the soft limits would take any rise for an overrun.
      if (!hasSwitches(settings) || homesZDownwards(settings)) await moveBy({ zMm: mm }, speedMmPerS);
    },
    async home(axes) {
      refuseToDragPen();
      await motion.finish();
      settings = await link.settings();
      if (!hasSwitches(settings)) {
        throw new Failure('invalid-config', 'Homing is off in Grbl; set $22=1, or home this rig by camera or by hand.');
      }
      if (axes === 'xy' && lowersZ()) throw new Failure('invalid-config', Z_HOMES_DOWNWARDS);
      await motion.home('$H');
      // A start-up block runs after homing, and may have changed them.
      for (const modes of motion.dialect.setup) await link.send(modes);
    },
    dwell: (ms) => motion.dwell(ms),
    settle: () => motion.settle(),
  };
}
