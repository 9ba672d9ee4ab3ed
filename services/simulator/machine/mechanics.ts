import { clamp } from '../../../contracts/geometry.ts';
import { AXES, type Pose } from '../../../contracts/motion.ts';
import { sleep } from '../../runtime/waiting.ts';

export const BED_MM = 220;
export const HEIGHT_MM = 250;

/** Y is not quite square to X. */
export const SKEW = 0.004;
const BACKLASH_MM = 0.15;
/** Contact is tested this often along a move. */
const TRACE_MM = 0.2;

/** Told of every bit of the tool's true path, with the machine's own time. */
export type Tracer = (tip: Pose, machineMs: number) => void;

interface Leg {
  from: Pose;
  to: Pose;
  ms: number;
  startedAt: number;
}

/** Motors and a frame. Positions are distances from the endstops, whatever the firmware believes. */
export class Mechanics {
  private motors: Pose = { xMm: 60, yMm: 150, zMm: 25 };
  private carriage: Pose = this.motors;
  private machineMs = 0;
  private leg?: Leg;

  constructor(
    private readonly speedUp: number,
    private readonly trace: Tracer,
  ) {}

  motorPosition(): Pose {
    return this.leg ? along(this.leg, this.shareDone(this.leg)) : this.motors;
  }

  /** Where the tool truly is over the table. */
  tip(): Pose {
    return skewed(dragged(this.carriage, this.motorPosition()));
  }

  /** Ends early, where it is, when the signal fires. One leg runs at a time. */
  async travel(to: Pose, speedMmPerS: number, signal: AbortSignal): Promise<void> {
    await this.run(to, (1000 * lengthBetween(this.motors, to)) / speedMmPerS, signal);
  }

  async wait(ms: number, signal: AbortSignal): Promise<void> {
    await this.run(this.motors, ms, signal);
  }

  private async run(to: Pose, ms: number, signal: AbortSignal): Promise<void> {
    const leg = (this.leg = { from: this.motors, to, ms, startedAt: performance.now() });
    const share = await sleep(ms / this.speedUp, signal).then(
      () => 1,
      () => this.shareDone(leg),
    );
    const pieces = Math.ceil(lengthBetween(leg.from, to) / TRACE_MM) || 1;
    for (let piece = 1; piece <= pieces; piece++) {
      this.motors = along(leg, (share * piece) / pieces);
      this.carriage = dragged(this.carriage, this.motors);
      this.machineMs += (share * ms) / pieces;
      this.trace(skewed(this.carriage), this.machineMs);
    }
    this.leg = undefined;
  }

  private shareDone({ ms, startedAt }: Leg): number {
    return ms === 0 ? 1 : Math.min(1, ((performance.now() - startedAt) * this.speedUp) / ms);
  }
}

export const eachAxis = (value: (axis: keyof Pose) => number): Pose => ({
  xMm: value('xMm'),
  yMm: value('yMm'),
  zMm: value('zMm'),
});

const along = ({ from, to }: Leg, share: number) => eachAxis((axis) => from[axis] + (to[axis] - from[axis]) * share);
const lengthBetween = (a: Pose, b: Pose) => Math.hypot(...AXES.map((axis) => b[axis] - a[axis]));
const skewed = (pose: Pose): Pose => ({ ...pose, xMm: pose.xMm + SKEW * pose.yMm });

/** Belts have play: the carriage stays where it is until the motor has taken that up. */
function dragged(carriage: Pose, motors: Pose): Pose {
  const play = (axis: keyof Pose) => (axis === 'zMm' ? 0 : BACKLASH_MM / 2);
  return eachAxis((axis) => clamp(carriage[axis], motors[axis] - play(axis), motors[axis] + play(axis)));
}
