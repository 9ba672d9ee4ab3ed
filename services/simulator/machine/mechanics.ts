import { clamp } from '../../../contracts/geometry.ts';
import { AXES, type Pose } from '../../../contracts/motion.ts';
import { sleep } from '../../runtime/waiting.ts';
import { type Random, seededRandom } from '../random.ts';

export const BED_MM = 220;
export const HEIGHT_MM = 250;

/** Y is not quite square to X. */
export const SKEW = 0.004;
/** Contact is tested this often along a move. */
const TRACE_MM = 0.2;
const LEAST_Z_SLIP = 0.3;

/** Told of every bit of the tool's true path and of each switching of the pump, with the machine's own time. */
export type Tracer = (tip: Pose, machineMs: number) => void;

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
  startedAt: number;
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
  random: Random = seededRandom(0);
  zSlips = 0;
  readonly outputs = watchedOutputs(() => this.trace(skewed(this.carriage), this.totals.machineMs));

  constructor(
    readonly speedUp: number,
    private readonly trace: Tracer,
    private readonly wear: Wear = { backlashMm: 0.15, lostStepRate: 0 },
  ) {}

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

  /** Ends early, where it is, when the signal fires. One leg runs at a time. */
  async travel(to: Pose, speedMmPerS: number, signal: AbortSignal): Promise<void> {
    const slip = eachAxis((axis) => {
      const mm = to[axis] - this.motors[axis];
      return mm * (axis === 'zMm' ? this.zSlipOver(mm) : this.random.between(0, 2 * this.wear.lostStepRate));
    });
    await this.run(to, slip, (1000 * lengthBetween(this.motors, to)) / speedMmPerS, signal);
  }

  /** Runs one axis to its switch, which makes up for the steps that it has lost. */
  async seekSwitch(axis: keyof Pose, switchMm: number, speedMmPerS: number, signal: AbortSignal): Promise<void> {
    const to = { ...this.motors, [axis]: switchMm + this.lost[axis] };
    await this.run(to, NOWHERE, (1000 * lengthBetween(this.motors, to)) / speedMmPerS, signal);
    if (signal.aborted) return;
    this.motors = { ...this.motors, [axis]: switchMm };
    this.lost = { ...this.lost, [axis]: 0 };
  }

  async wait(ms: number, signal: AbortSignal): Promise<void> {
    await this.run(this.motors, NOWHERE, ms, signal);
  }

  private zSlipOver(mm: number): number {
    const { zSlipRate = 0 } = this.wear;
    if (zSlipRate === 0 || Math.abs(mm) < TRACE_MM || this.random.next() >= zSlipRate) return 0;
    this.zSlips++;
    return this.random.between(LEAST_Z_SLIP, 1);
  }

  private async run(to: Pose, slip: Pose, ms: number, signal: AbortSignal): Promise<void> {
    const leg = (this.leg = { from: this.motors, to, slip, ms, startedAt: performance.now() });
    const share = await sleep(ms / this.speedUp, signal).then(
      () => 1,
      () => this.shareDone(leg),
    );
    const pieces = Math.ceil(lengthBetween(leg.from, to) / TRACE_MM) || 1;
    for (let piece = 1; piece <= pieces; piece++) {
      this.carriage = this.carriageAt(leg, (share * piece) / pieces);
      this.trace(skewed(this.carriage), this.totals.machineMs + (share * ms * piece) / pieces);
    }
    this.totals = this.totalsAt(leg, share);
    this.motors = along(leg, share);
    this.lost = eachAxis((axis) => this.lost[axis] + share * slip[axis]);
    this.leg = undefined;
  }

  /** Belts have play: the carriage stays where it is until the motor has taken that up. */
  private carriageAt(leg: Leg, share: number): Pose {
    const sent = along(leg, share);
    return eachAxis((axis) => {
      const rotor = sent[axis] - this.lost[axis] - share * leg.slip[axis];
      const play = axis === 'zMm' ? 0 : this.wear.backlashMm / 2;
      return clamp(this.carriage[axis], rotor - play, rotor + play);
    });
  }

  private totalsAt({ from, to, ms }: Leg, share: number): Odometer {
    const { machineMs, movingMs, travelledMm } = this.totals;
    const mm = lengthBetween(from, to);
    return {
      machineMs: machineMs + share * ms,
      movingMs: movingMs + (mm > 0 ? share * ms : 0),
      travelledMm: travelledMm + share * mm,
    };
  }

  private shareDone({ ms, startedAt }: Leg): number {
    return ms === 0 ? 1 : Math.min(1, ((performance.now() - startedAt) * this.speedUp) / ms);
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

const along = ({ from, to }: Leg, share: number) => eachAxis((axis) => from[axis] + (to[axis] - from[axis]) * share);
const lengthBetween = (a: Pose, b: Pose) => Math.hypot(...AXES.map((axis) => b[axis] - a[axis]));
const skewed = (pose: Pose): Pose => ({ ...pose, xMm: pose.xMm + SKEW * pose.yMm });
