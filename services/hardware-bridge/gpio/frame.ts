import type { GpioGantry, PinAction } from '../../../contracts/rig/devices.ts';
import { AXES, type Pose } from '../../../contracts/rig/motion.ts';
import type { AxisLimits } from '../../../contracts/rig/ramp.ts';
import { offsetBy, withTarget } from '../../../lib/machine/poses.ts';
import { Button } from './button.ts';
import { Motor } from './motor.ts';
import type { Pins } from './pins.ts';
import { Pwm } from './pwm.ts';

/** A 28BYJ-48 starts at no more than 600 half-steps a second, so anything faster is reached by a ramp. */
const START_STEPS_PER_S = 500;
const RAMP_PER_STEP = 5;
/** For a rotor to fall into line with its coils, before the first step and after the last. */
const ALIGN_MS = 10;
/** Coils stay on for this long, in case another move follows. */
const HOLD_MS = 100;

/** A tap's few steps stay near the starting rate, which a motor reaches once its rotor has fallen into line. */
export function zLimitsOf({ motors, maxStepsPerS }: GpioGantry): AxisLimits | undefined {
  if (!motors.z) return undefined;
  const mmPerS = Math.min(maxStepsPerS, START_STEPS_PER_S) / motors.z.stepsPerMm;
  return { mmPerS, mmPerS2: (1000 * mmPerS) / (2 * ALIGN_MS) };
}

/** Yields how long to wait before it goes on. */
type Job = Generator<number, void>;

/** The motors, outputs and button of the frame. It has no clock of its own: `tick` does what is due. */
export class Frame {
  private readonly motors = new Map<keyof Pose, Motor>();
  private readonly outputs = new Map<number, Pwm>();
  private readonly button?: Button;
  private jobs: Job[] = [];
  private jobDueAt = 0;
  private releaseAt = Infinity;
  /** Not rounded to steps, so that small offsets add up. */
  private planned: Pose = { xMm: 0, yMm: 0, zMm: 0 };

  constructor(
    private readonly settings: Pick<GpioGantry, 'motors' | 'maxStepsPerS' | 'buttonPin'>,
    private readonly pins: Pins,
    private readonly now: () => number,
    onButton: () => void,
  ) {
    const { x, y, z } = settings.motors;
    for (const [index, motor] of [x, y, z].entries()) {
      if (motor) this.motors.set(AXES[index]!, new Motor(pins.outputs(motor.pins), motor.stepsPerMm));
    }
    if (settings.buttonPin !== undefined) this.button = new Button(pins.input(settings.buttonPin), onButton);
  }

  /** By the count of steps, from where the frame stood at the start. */
  position(): Pose {
    const mm = (motor?: Motor) => (motor ? motor.count / motor.stepsPerMm : 0);
    return Object.fromEntries(AXES.map((axis) => [axis, mm(this.motors.get(axis))])) as Pose;
  }

  moveTo(target: Partial<Pose>, speedMmPerS: number): void {
    const from = this.planned;
    const to = (this.planned = withTarget(from, target));
    const lengthMm = Math.hypot(...AXES.map((axis) => to[axis] - from[axis]));
    this.jobs.push(this.travel(to, (1000 * lengthMm) / speedMmPerS));
  }

  moveBy(offset: Partial<Pose>, speedMmPerS: number): void {
    this.moveTo(offsetBy(this.planned, offset), speedMmPerS);
  }

  /** Calls back `ms` after all that is queued has ended, unless a halt comes first. */
  after(ms: number, then: () => void): void {
    this.jobs.push(
      (function* () {
        if (ms > 0) yield ms;
        then();
      })(),
    );
  }

  switch({ pin, ...level }: PinAction): void {
    const output = this.outputs.get(pin) ?? new Pwm(this.pins.outputs([pin]));
    this.outputs.set(pin, output);
    output.set(level, this.now());
  }

  /** Servos keep their pulses, as one may be holding the tool up. */
  halt(): void {
    this.jobs = [];
    this.jobDueAt = 0;
    this.releaseMotors();
    this.planned = this.position();
  }

  switchOff(): void {
    this.halt();
    for (const output of this.outputs.values()) output.set({ duty: 0, hertz: 1 }, this.now());
  }

  /** Returns when it should be called again. */
  tick(): number {
    const timed = [...this.outputs.values(), ...(this.button ? [this.button] : [])];
    for (const part of timed) part.tick(this.now());
    while (this.jobs.length > 0 && this.now() >= this.jobDueAt) {
      const { done, value } = this.jobs[0]!.next();
      if (done) this.jobs.shift();
      // From now, not from when it was due: steps that came late are never made up for.
      else this.jobDueAt = this.now() + value;
    }
    if (this.now() >= this.releaseAt) this.releaseMotors();
    return Math.min(
      this.jobs.length > 0 ? this.jobDueAt : Infinity,
      this.releaseAt,
      ...timed.map(({ dueAt }) => dueAt),
    );
  }

  /** The axis with the most steps sets the pace, and the others keep in line with it. */
  private *travel(to: Pose, ms: number): Job {
    const legs = [...this.motors]
      .map(([axis, motor]) => ({
        motor,
        from: motor.count,
        steps: Math.round(to[axis] * motor.stepsPerMm) - motor.count,
      }))
      .filter(({ steps }) => steps !== 0);
    if (legs.length === 0) return;
    const beats = Math.max(...legs.map(({ steps }) => Math.abs(steps)));
    const beatMs = Math.max(ms / beats, 1000 / this.settings.maxStepsPerS);

    this.releaseAt = Infinity;
    if (legs.some(({ motor }) => !motor.isHeld)) {
      for (const { motor } of legs) motor.holdAt(motor.count);
      yield ALIGN_MS;
    }
    for (let beat = 1; beat <= beats; beat++) {
      yield Math.max(beatMs, 1000 / (START_STEPS_PER_S + RAMP_PER_STEP * Math.min(beat - 1, beats - beat)));
      for (const { motor, from, steps } of legs) motor.holdAt(from + Math.round((steps * beat) / beats));
    }
    yield ALIGN_MS;
    this.releaseAt = this.now() + HOLD_MS;
  }

  private releaseMotors(): void {
    this.releaseAt = Infinity;
    for (const motor of this.motors.values()) motor.release();
  }
}
