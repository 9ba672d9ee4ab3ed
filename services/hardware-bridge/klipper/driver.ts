import { isFailure } from '../../../contracts/failure.ts';
import { letterOf, type Pose } from '../../../contracts/motion.ts';
import { DIALECTS, fixed } from '../dialects.ts';
import type { Channel } from '../gcode/channel.ts';
import type { Driver } from '../gcode/gantry.ts';
import type { Identity } from '../gcode/identify.ts';
import { Motion } from '../gcode/motion.ts';
import { axesOf } from '../poses.ts';
import { KlipperLink } from './link.ts';
import { commandsIn } from './protocol.ts';

const PRETEND = 'SET_KINEMATIC_POSITION';

export async function klipperDriver(channel: Channel, identity: Identity): Promise<Driver> {
  const link = new KlipperLink(channel);
  const motion = new Motion(link, DIALECTS.klipper);
  // A shutdown may be a person's emergency stop, so it is for a person to end: this loses the connection.
  await link.send('STATUS');
  const commands = commandsIn(await link.ask('HELP'));
  const canPretend = commands.includes(PRETEND);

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
      await move().finally(() => motion.send(`${PRETEND} SET_HOMED= CLEAR_HOMED=${letters}`));
    }
  }

  return {
    link,
    motion,
    farewell: ['SET_IDLE_TIMEOUT TIMEOUT=600'],
    firmware: {
      name: 'klipper',
      version: /FIRMWARE_VERSION:(\S+)/.exec(identity.lines.join(' '))?.[1] ?? 'unknown',
      advice: canPretend
        ? []
        : [
            'Klipper cannot lift the tool before it homes; add [force_move] with enable_force_move: True to printer.cfg.',
          ],
    },
    // Where Z homes cannot be asked, but a probe, or the lack of a Z switch, means that it is over the bed.
    homesZOverBed: commands.includes('PROBE') || !commands.includes('Z_ENDSTOP_CALIBRATE'),
    moveTo: (target, speedMmPerS) => motion.move(target, speedMmPerS),
    moveBy,
    async lift(mm, speedMmPerS) {
      await moveBy({ zMm: mm }, speedMmPerS).catch((error: unknown) => {
        // So near the top of the travel, it is high enough.
        if (!isFailure(error, 'out-of-reach')) throw error;
      });
    },
    home: (axes) => motion.home(axes === 'xy' ? 'G28 X Y' : 'G28 Z'),
    dwell: (ms) => motion.dwell(ms),
    settle: () => motion.settle(),
  };
}
