import { clamp } from '../../contracts/messages/geometry.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import type { AxisLimits } from '../../contracts/rig/ramp.ts';
import { type Random, seededRandom } from '../geometry/random.ts';
import { lengthBetween } from '../machine/poses.ts';
import { sleep } from '../work/waiting.ts';
import { type QueuedMove, rampOf } from './ramps.ts';

export const BED_MM = 220;
export const HEIGHT_MM = 250;

/** Y is not quite square to X. */
export const SKEW = 0.004;
/** Contact is tested this often along a move. */
const TRACE_MM = 0.2;
/** A servo turns during a dwell too, so every leg is traced as finely as one of this length. */
const SERVO_TRACED_MM = 10;
const LEAST_Z_SLIP = 0.3;

/**
 * Told of every bit of the tool's true path and of each switching of the pump. Its clock runs at the machine's pace
 * during a move or a dwell, and in real time while the machine waits for its host.
 */
export type Tracer = (tip: Pose, clockMs: number) => void;

export interface Build {
  /** The firmware holds every move to these, whatever speed is asked for. */
  limits: Record<keyof Pose, AxisLimits>;
  /** A servo on the spindle's output, which sets the tip's height in place of the Z axis. */
  penServo?: { upZMm: number; downZMm: number; mmPerS: number };
}

const QUICK_BELT = { mmPerS: 500, mmPerS2: 5000 };
export const QUICK_BUILD: Build = { limits: { xMm: QUICK_BELT, yMm: QUICK_BELT, zMm: { mmPerS: 50, mmPerS2: 1000 } } };

/** Backlash and lost steps affect X and Y, which run on belts. */
export interface Wear {
  backlashMm: number;
  /** The mean share. Steps go in bursts: each move loses anything from none to twice this. */
  lostStepRate: number;
  /** The share of Z moves that lose much or all of their length. */
  zSlipRate?: number;
}

/** Totals since the machine was built. */
export interface Odometer {
  /** The machine's own clock, which runs while it moves or dwells. */
  machineMs: number;
  movingMs: number;
  travelledMm: number;
}

/** What the controller drives besides steps. */
export interface Outputs {
  /** From 0 to 1: a printer's fan output, or Grbl's coolant output. */
  pump: number;
  /** From 0 to 1: Grbl's spindle output, on which plotters have their servo. */
  spindle: number;
  servoDegrees: number[];
  /** When the idle motors let go, by `performance.now()`. */
  motorsOffAt: number;
}

interface Leg {
  from: Pose;
  to: Pose;
  /** The steps that are lost on the way. */
  slip: Pose;
  ms: number;
  /** The share of the way that is behind it after this share of its time. */
  progress: (share: number) => number;
  pen: { fromZMm: number; isDown: boolean };
  /** By `performance.now()`. */
  startedAt: number;
  endsAt: number;
}

const NOWHERE: Pose = { xMm: 0, yMm: 0, zMm: 0 };

/** Motors and a frame. Positions are distances from the endstops, whatever the firmware believes. */
export class Mechanics {
  /** Where the motors would be, had they followed every step. */
  private motors: Pose = { xMm: 60, yMm: 150, zMm: 25 };
  private lost = NOWHERE;
  private carriage: Pose = this.motors;
  private totals: Odometer = { machineMs: 0, movingMs: 0, travelledMm: 0 };
  private leg?: Leg;
  /** The speed at which the last leg ended, and the shares of its steps that it lost. */
  private rolling?: { mmPerS: number; slipShares: Pose };
  private idleMs = 0;
  private idleSince = performance.now();
  random: Random = seededRandom(0);
  zSlips = 0;
  readonly outputs = watchedOutputs(() => this.trace(skewed(this.carriage), this.idleMs + this.totals.machineMs));

  constructor(
    public speedUp: number,
    private readonly trace: Tracer,
    private readonly wear: Wear = { backlashMm: 0.15, lostStepRate: 0 },
    readonly build = QUICK_BUILD,
  ) {
    if (build.penServo) this.carriage = { ...this.carriage, zMm: build.penServo.upZMm };
  }

  /** As a count of the steps that were sent would give it. */
  motorPosition(): Pose {
    return this.leg ? along(this.leg, this.shareDone(this.leg)) : this.motors;
  }

  /** Where the tool truly is over the table. */
  tip(): Pose {
    return skewed(this.leg ? this.carriageAt(this.leg, this.shareDone(this.leg)) : this.carriage);
  }

  odometer(): Odometer {
    return this.leg ? this.totalsAt(this.leg, this.shareDone(this.leg)) : this.totals;
  }

  /**
   * Ends early, where it is, when the signal fires. One leg runs at a time. One from a firmware's `queue` began as
   * soon as it could have, and does not stop if those ahead lead straight on.
   */
  async travel(
    to: Pose,
    mmPerS: number,
    signal: AbortSignal,
    queue?: { since: number; ahead: QueuedMove[] },
  ): Promise<void> {
    const { motors: from, rolling } = this;
    const slipShares = rolling?.slipShares ?? this.slipSharesTo(to);
    const slip = this.slipOnWayTo(to, slipShares);
    const { exitMmPerS, ...ramp } = rampOf(
      from,
      [{ to, mmPerS }, ...(queue?.ahead ?? [])],
      this.build.limits,
      rolling?.mmPerS,
    );
    await this.run({ to, slip, ...ramp }, signal, queue?.since);
    this.rolling = exitMmPerS > 0 && !signal.aborted ? { mmPerS: exitMmPerS, slipShares } : undefined;
  }

  /** As `travel`, at one speed, for a controller that leaves it to its host to gather speed. */
  async glide(to: Pose, ms: number, signal: AbortSignal): Promise<void> {
    await this.run({ to, slip: this.slipOnWayTo(to, this.slipSharesTo(to)), ms, progress: (share) => share }, signal);
  }

  /** Runs one axis to its switch, which makes up for the steps that it has lost. */
  async seekSwitch(axis: keyof Pose, switchMm: number, speedMmPerS: number, signal: AbortSignal): Promise<void> {
    const to = { ...this.motors, [axis]: switchMm + this.lost[axis] };
    await this.run(
      { to, slip: NOWHERE, ...rampOf(this.motors, [{ to, mmPerS: speedMmPerS }], this.build.limits) },
      signal,
    );
    if (signal.aborted) return;
    this.motors = { ...this.motors, [axis]: switchMm };
    this.lost = { ...this.lost, [axis]: 0 };
  }

  async wait(ms: number, signal: AbortSignal): Promise<void> {
    await this.run({ to: this.motors, slip: NOWHERE, ms, progress: (share) => share }, signal);
  }

  private slipSharesTo(to: Pose): Pose {
    return eachAxis((axis) =>
      axis === 'zMm' ? this.zSlipOver(to.zMm - this.motors.zMm) : this.random.between(0, 2 * this.wear.lostStepRate),
    );
  }

  private slipOnWayTo(to: Pose, shares: Pose): Pose {
    return eachAxis((axis) => (to[axis] - this.motors[axis]) * shares[axis]);
  }

  private zSlipOver(mm: number): number {
    const { zSlipRate = 0 } = this.wear;
    if (zSlipRate === 0 || Math.abs(mm) < TRACE_MM || this.random.next() >= zSlipRate) return 0;
    this.zSlips++;
    return this.random.between(LEAST_Z_SLIP, 1);
  }

  private async run(
    course: Omit<Leg, 'from' | 'pen' | 'startedAt' | 'endsAt'>,
    signal: AbortSignal,
    since = performance.now(),
  ): Promise<void> {
    const pen = { fromZMm: this.carriage.zMm, isDown: this.outputs.spindle > 0 };
    const startedAt = Math.max(since, this.idleSince);
    const endsAt = startedAt + course.ms / this.speedUp;
    const leg = (this.leg = { ...course, from: this.motors, pen, startedAt, endsAt });
    this.idleMs += startedAt - this.idleSince;
    const share = await sleep(Math.max(0, endsAt - performance.now()), signal).then(
      () => 1,
      () => this.shareDone(leg),
    );
    const began = this.idleMs + this.totals.machineMs;
    const tracedMm = lengthBetween(leg.from, leg.to) + (this.build.penServo ? SERVO_TRACED_MM : 0);
    const pieces = Math.ceil(tracedMm / TRACE_MM) || 1;
    for (let piece = 0; piece <= pieces; piece++) {
      this.carriage = this.carriageAt(leg, (share * piece) / pieces);
      this.trace(skewed(this.carriage), began + (share * leg.ms * piece) / pieces);
    }
    this.totals = this.totalsAt(leg, share);
    this.motors = along(leg, share);
    this.lost = eachAxis((axis) => this.lost[axis] + leg.progress(share) * leg.slip[axis]);
    this.leg = undefined;
    this.idleSince = Math.min(endsAt, performance.now());
  }

  /** Belts have play: the carriage stays where it is until the motor has taken that up. */
  private carriageAt(leg: Leg, share: number): Pose {
    const sent = along(leg, share);
    const carriage = eachAxis((axis) => {
      const rotor = sent[axis] - this.lost[axis] - leg.progress(share) * leg.slip[axis];
      const play = axis === 'zMm' ? 0 : this.wear.backlashMm / 2;
      return clamp(this.carriage[axis], rotor - play, rotor + play);
    });
    const { penServo } = this.build;
    if (!penServo) return carriage;
    const reachMm = (penServo.mmPerS * share * leg.ms) / 1000;
    const aimZMm = leg.pen.isDown ? penServo.downZMm : penServo.upZMm;
    return { ...carriage, zMm: clamp(aimZMm, leg.pen.fromZMm - reachMm, leg.pen.fromZMm + reachMm) };
  }

  private totalsAt({ from, to, ms, progress }: Leg, share: number): Odometer {
    const { machineMs, movingMs, travelledMm } = this.totals;
    const mm = lengthBetween(from, to);
    return {
      machineMs: machineMs + share * ms,
      movingMs: movingMs + (mm > 0 ? share * ms : 0),
      travelledMm: travelledMm + progress(share) * mm,
    };
  }

  private shareDone({ startedAt, endsAt }: Leg): number {
    return endsAt === startedAt ? 1 : Math.min(1, (performance.now() - startedAt) / (endsAt - startedAt));
  }
}

function watchedOutputs(pumpSwitched: () => void): Outputs {
  let pump = 0;
  return {
    get pump() {
      return pump;
    },
    set pump(duty) {
      if (duty === pump) return;
      pump = duty;
      pumpSwitched();
    },
    spindle: 0,
    servoDegrees: [],
    motorsOffAt: Infinity,
  };
}

export const eachAxis = (value: (axis: keyof Pose) => number): Pose => ({
  xMm: value('xMm'),
  yMm: value('yMm'),
  zMm: value('zMm'),
});

const along = ({ from, to, progress }: Leg, share: number) =>
  eachAxis((axis) => from[axis] + (to[axis] - from[axis]) * progress(share));
const skewed = (pose: Pose): Pose => ({ ...pose, xMm: pose.xMm + SKEW * pose.yMm });
