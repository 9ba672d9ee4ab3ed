import { Failure } from '../../../contracts/messages/failure.ts';
import type { SerialGantry } from '../../../contracts/rig/devices.ts';
import { notHomed } from '../../../contracts/rig/motion.ts';
import { DIALECTS } from '../../../lib/machine/dialects.ts';
import type { Channel } from '../gcode/channel.ts';
import { type Driver, linesOf } from '../gcode/gantry.ts';
import type { Identity } from '../gcode/identify.ts';
import { Motion } from '../gcode/motion.ts';
import { GrblLink } from './link.ts';
import { hasSwitches, homesZDownwards, type Settings, zLimitsIn } from './protocol.ts';

const Z_HOMES_DOWNWARDS =
  'Grbl homes every axis at once, and $23 makes Z home downwards, onto whatever lies there; put its switch at the top, and take 4 off $23.';

const NO_SERVO_PULSES =
  'The pen\'s servo is on the spindle output, where stock Grbl gives 980 pulses a second in place of 50, so the pen would not lift. Install a servo build of Grbl 1.1; once M3 and M5 move the pen in "tablehand gcode", type $I=SERVO there.';

function adviceOn(settings: Settings): string[] {
  return [
    settings.get(1) !== 255 && `The motors let go ${settings.get(1)} ms after each move, and can slip; set $1=255.`,
    !hasSwitches(settings) && 'Homing is off; if the machine has switches, set $22=1.',
    hasSwitches(settings) &&
      settings.get(20) !== 1 &&
      'Soft limits are off; set the travel in $130 to $132, then $20=1.',
    hasSwitches(settings) && homesZDownwards(settings) && Z_HOMES_DOWNWARDS,
    settings.get(32) === 1 && 'Laser mode ties the spindle output to motion, which upsets a pump or servo; set $32=0.',
  ].filter((line) => line !== false);
}

export async function grblDriver(channel: Channel, _: Identity, { zServo }: SerialGantry): Promise<Driver> {
  const link = new GrblLink(channel);
  const motion = new Motion(link, DIALECTS.grbl);
  // An earlier host may have left it moving, held or locked.
  link.stop();
  await link.untilAtRest();

  const buildInfo = (await link.ask('$I')).join();
  const version = /\[(?:VER:)?(\d[^:\]]*)/.exec(buildInfo)?.[1] ?? 'of an unknown version';
  if (!version.startsWith('1.1'))
    throw new Failure('gantry-fault', `The gantry runs Grbl ${version}; install Grbl 1.1.`);
  let settings = await link.settings();

  // Servo builds answer as stock Grbl does, but for the note that a person may store in them.
  const usesSpindle = [zServo?.up, zServo?.down].flatMap(linesOf).some((line) => /\bM0?[34](?!\d)/.test(line));
  const mayDragPen = usesSpindle && !/servo/i.test(buildInfo);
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
    firmware: { name: 'grbl', version, advice: [...(mayDragPen ? [NO_SERVO_PULSES] : []), ...adviceOn(settings)] },
    homesZOverBed: false,
    zLimits: zLimitsIn(settings),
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
      if (axes === 'xy' && homesZDownwards(settings)) throw new Failure('invalid-config', Z_HOMES_DOWNWARDS);
      await motion.home('$H');
    },
    dwell: (ms) => motion.dwell(ms),
    settle: () => motion.settle(),
  };
}
