import { Failure } from '../../../contracts/messages/failure.ts';
import { EbbMotors, type SerialGantry } from '../../../contracts/rig/devices.ts';
import { notHomed, type Pose } from '../../../contracts/rig/motion.ts';
import { DIALECTS } from '../../../lib/machine/dialects.ts';
import { withTarget } from '../../../lib/machine/poses.ts';
import type { Channel } from '../gcode/channel.ts';
import { type Driver, linesOf } from '../gcode/gantry.ts';
import type { Identity } from '../gcode/identify.ts';
import { stoppedAnswering } from '../gcode/link.ts';
import { Motion } from '../gcode/motion.ts';
import { EbbLink } from './link.ts';
import { limitsOf } from './steps.ts';

/** Another program may have switched OK off, or the syntax of version 3 on. */
const USUAL_ANSWERS = ['CU,1,1', 'CU,10,0'];
/** Both motors on, in sixteenths of a step. */
const MOTORS_ON = 'EM,1,1';
/** What `QC` reads at about 7 V. The power supply gives 9. */
const LEAST_SUPPLY = 250;

/** The board cannot be told a target, so a move is cut into steps here. */
class SteppedMotion extends Motion {
  constructor(private readonly board: EbbLink) {
    super(board, DIALECTS.ebb);
  }

  override async move(target: Partial<Pose>, speedMmPerS: number): Promise<void> {
    const from = await this.end();
    const to = withTarget(from, target);
    if (!Number.isFinite(to.xMm + to.yMm + to.zMm + speedMmPerS) || speedMmPerS <= 0)
      throw new RangeError(`A move to ${JSON.stringify(target)} at ${speedMmPerS} mm/s cannot be made.`);
    if (to.zMm !== 0) throw new Failure('invalid-config', 'An EiBotBoard has no Z motor; give the gantry a zServo.');
    this.board.move(from, to, speedMmPerS);
    // A dwell of no length marks the machine as moving.
    await this.dwell(0);
    this.planned = to;
  }
}

/** The AxiDraw, the NextDraw and other plotters with an EiBotBoard. */
export async function ebbDriver(
  channel: Channel,
  _: Identity,
  { zServo, ebb: motors = EbbMotors.parse({}) }: SerialGantry,
  safeState: string[],
): Promise<Driver> {
  // How those are answered depends on what they change, but the version is always told, and comes last.
  channel.write([...USUAL_ANSWERS, 'V', ''].join('\n'));
  const version = await channel.next((line) => /Version (\S+)/.exec(line)?.[1], channel.timing.silenceMs);
  if (!version) throw channel.lose(stoppedAnswering('V'));
  const link = new EbbLink(channel, motors, linesOf(zServo?.up), safeState);
  const motion = new SteppedMotion(link);
  if (!/^QM(,\d){4}$/.test((await link.ask('QM'))[0]!)) {
    const lack = 'which cannot tell when it is at rest; install 2.4.4 or later';
    throw new Failure('gantry-fault', `The EiBotBoard runs firmware ${version}, ${lack}.`);
  }
  // On USB power alone it answers, and counts steps, as if it moved.
  if (Number((await link.ask('QC'))[0]!.split(',')[1]) < LEAST_SUPPLY)
    throw new Failure('gantry-fault', "The plotter's motors have no power; plug its power supply in.");
  // An earlier host may have left it moving.
  link.stop();
  await link.untilAtRest();
  await link.send(MOTORS_ON);

  return {
    link,
    motion,
    farewell: [],
    firmware: { name: 'ebb', version, advice: [] },
    homesZOverBed: false,
    xyLimits: limitsOf(motors),
    moveTo: (target, speedMmPerS) => motion.move(target, speedMmPerS),
    moveBy: async (offset, speedMmPerS) => motion.move(await motion.targetOf(offset), speedMmPerS),
    lift: () => Promise.reject(notHomed()),
    home: () =>
      Promise.reject(new Failure('invalid-config', 'An EiBotBoard has no switches; home it by camera or by hand.')),
    dwell: (ms) => motion.dwell(ms),
    settle: () => motion.settle(),
  };
}
