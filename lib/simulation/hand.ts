import type { HandReport } from '../../contracts/lab/simulation.ts';
import { between, clamp, type Point, radians, rotate } from '../../contracts/messages/geometry.ts';
import type { Random } from '../geometry/random.ts';
import { plus } from '../geometry/vectors.ts';
import { oneAtATime, sleep } from '../work/waiting.ts';
import { BED_MM, type Mechanics, type Odometer } from './mechanics.ts';

/** Real time, whatever the machine's speed: the camera must get to see the hand. */
const VISIT_MS = { atRealSpeed: 1400, least: 500 };
/** Of a visit, for the way in and again for the way out. */
const REACHING_SHARE = 0.2;
/** The fingertips start this far beyond the bed's edge. */
const OUT_OF_VIEW_MM = 40;
const TREMOR_MM = 1.5;

export interface HandPose {
  fingertips: Point;
  /** The direction in which the fingers point, anticlockwise from the X axis. */
  angle: number;
  /** From 0, the lightest, to 1. */
  tone: number;
}

interface Visit {
  from: Point;
  to: Point;
  angle: number;
  cameAt: number;
  leavesAt: number;
  odometer: Odometer;
}

/** A person's hand, which makes one visit at a time. */
export class Hand {
  private readonly tone: number;
  private readonly visitMs: number;
  private readonly inTurn = oneAtATime();
  private readonly gone = new AbortController();
  private lingering = new AbortController();
  private visit?: Visit;
  private past = { visits: 0, movedMm: 0, longestMovingMs: 0 };

  constructor(
    private readonly mechanics: Mechanics,
    private readonly random: Random,
  ) {
    this.tone = random.next();
    this.visitMs = clamp(VISIT_MS.atRealSpeed / Math.sqrt(mechanics.speedUp), VISIT_MS.least, VISIT_MS.atRealSpeed);
  }

  /** Does something at a place, and resolves once it has left. */
  reach(to: Point, act: () => void): Promise<void> {
    return this.call(to, async () => {
      const halfStayMs = (0.5 - REACHING_SHARE) * this.visitMs;
      await sleep(halfStayMs, this.gone.signal);
      act();
      await sleep(halfStayMs, this.gone.signal);
    });
  }

  /** Passes through the points in one visit, and tells of each as it gets there. */
  trace(points: Point[], passed: (index: number) => void): Promise<void> {
    return this.call(points[0]!, async (visit) => {
      const began = performance.now();
      for (const [index, point] of points.entries()) {
        const dueInMs = began + (this.visitMs * index) / points.length - performance.now();
        await sleep(Math.max(0, dueInMs), this.gone.signal);
        visit.to = point;
        passed(index);
      }
    });
  }

  /** Without a time, until `leave`. */
  linger(over: Point, ms = 2 ** 31 - 1): Promise<void> {
    const { signal } = this.lingering;
    return this.call(over, () => sleep(ms, signal).catch(() => undefined));
  }

  leave(): Promise<void> {
    this.lingering.abort();
    this.lingering = new AbortController();
    return this.inTurn(() => Promise.resolve());
  }

  /** What was still to be done fails with that reason. */
  withdraw(reason: Error): void {
    this.gone.abort(reason);
    this.lingering.abort();
  }

  pose(): HandPose | undefined {
    if (!this.visit) return undefined;
    const { from, to, angle, cameAt, leavesAt } = this.visit;
    const now = performance.now();
    const reachingMs = REACHING_SHARE * this.visitMs;
    const share = clamp(Math.min(now - cameAt, leavesAt + reachingMs - now) / reachingMs, 0, 1);
    const tremor: Point = [TREMOR_MM * Math.sin(now / 130), TREMOR_MM * Math.sin(now / 210)];
    return {
      fingertips: plus(between(from, to, 1 - (1 - share) ** 2), tremor),
      angle: angle + radians(Math.sin(now / 340)),
      tone: this.tone,
    };
  }

  report(): HandReport {
    return { inView: this.visit !== undefined, ...this.tally() };
  }

  private tally() {
    const { past, visit } = this;
    if (!visit) return past;
    const { travelledMm, movingMs } = this.mechanics.odometer();
    return {
      visits: past.visits + 1,
      movedMm: past.movedMm + travelledMm - visit.odometer.travelledMm,
      longestMovingMs: Math.max(past.longestMovingMs, movingMs - visit.odometer.movingMs),
    };
  }

  private call(to: Point, stay: (visit: Visit) => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      const { signal } = this.gone;
      signal.throwIfAborted();
      const reachingMs = REACHING_SHARE * this.visitMs;
      const times = { cameAt: performance.now(), leavesAt: Infinity };
      const visit = (this.visit = { ...this.approach(to), to, ...times, odometer: this.mechanics.odometer() });
      try {
        await sleep(reachingMs, signal);
        await stay(visit);
      } finally {
        visit.leavesAt = performance.now();
        await sleep(reachingMs);
        this.past = this.tally();
        this.visit = undefined;
      }
    });
  }

  /** Mostly from the front, and otherwise from a side. */
  private approach([x, y]: Point): Pick<Visit, 'from' | 'angle'> {
    const sides = [
      { degrees: 0, edgeMm: x },
      { degrees: 180, edgeMm: BED_MM - x },
    ];
    const { degrees, edgeMm } = sides[Math.floor(5 * this.random.next())] ?? { degrees: 90, edgeMm: y };
    const slant = radians(this.random.between(-25, 25));
    const angle = radians(degrees) + slant;
    return { angle, from: plus([x, y], rotate([-(edgeMm + OUT_OF_VIEW_MM) / Math.cos(slant), 0], angle)) };
  }
}
