import type { Pose } from '../../../contracts/rig/motion.ts';
import { eachAxis, type Mechanics } from '../../../lib/simulation/mechanics.ts';
import type { QueuedMove } from '../../../lib/simulation/ramps.ts';

/** With this many moves queued, Marlin waits no longer for more to plan them with. */
const ENOUGH_TO_START = 3;
const HOMING_MM_PER_S: Pose = { xMm: 80, yMm: 80, zMm: 20 };

/** A firmware's queue of moves, and its belief about where it is. It boots believing that it is at zero. */
export class MotionPlanner {
  /** The end of the last queued move. */
  target: Pose = { xMm: 0, yMm: 0, zMm: 0 };
  readonly homed = new Set<keyof Pose>();
  private readonly origin: Pose;
  private readonly blocks: { done: Promise<void>; move?: QueuedMove }[] = [];
  private running = new AbortController();
  private gathering = new AbortController();

  constructor(
    private readonly mechanics: Mechanics,
    private readonly capacity: number,
    /** How long a move that finds the queue empty waits for others to join it. */
    private readonly firstMoveDelayMs = 0,
  ) {
    this.origin = { ...mechanics.motorPosition() };
  }

  get isMoving(): boolean {
    return this.blocks.length > 0;
  }

  position(): Pose {
    const here = this.mechanics.motorPosition();
    return eachAxis((axis) => here[axis] - this.origin[axis]);
  }

  /** Resolves when the queue can take another move. */
  async room(): Promise<void> {
    if (this.blocks.length >= this.capacity) await this.blocks[0]!.done;
  }

  move(to: Pose, speedMmPerS: number): void {
    this.target = to;
    const physical = eachAxis((axis) => to[axis] + this.origin[axis]);
    const gathering =
      this.isMoving || this.firstMoveDelayMs === 0 ? undefined : (this.gathering = new AbortController());
    const since = performance.now();
    this.enqueue(
      async (signal) => {
        if (gathering) await this.mechanics.wait(this.firstMoveDelayMs, AbortSignal.any([signal, gathering.signal]));
        if (!signal.aborted)
          await this.mechanics.travel(physical, speedMmPerS, signal, { since, ahead: this.movesAhead() });
      },
      { to: physical, mmPerS: speedMmPerS },
    );
    if (this.blocks.length >= ENOUGH_TO_START) this.gathering.abort();
  }

  dwell(ms: number): void {
    this.enqueue((signal) => this.mechanics.wait(ms, signal));
  }

  /** Runs to the switch that stands at `switchMm`, and calls that place `readsMm`. False if it is stopped first. */
  async home(axis: keyof Pose, switchMm = 0, readsMm = 0): Promise<boolean> {
    const { signal } = this.running;
    this.enqueue(() => this.mechanics.seekSwitch(axis, switchMm, HOMING_MM_PER_S[axis], signal));
    await this.drain();
    if (signal.aborted) return false;
    this.rename(axis, switchMm, readsMm);
    this.homed.add(axis);
    return true;
  }

  /** Calls the end of the queue `readsMm` from now on. */
  believe(axis: keyof Pose, readsMm: number): void {
    this.rename(axis, this.target[axis] + this.origin[axis], readsMm);
  }

  /** Starts the idle time-out afresh, from the end of the queue. */
  releaseMotorsAfter(idleMs: number): void {
    const { outputs, speedUp } = this.mechanics;
    const { signal } = this.running;
    outputs.motorsOffAt = Infinity;
    void this.drain().then(() => {
      if (!this.isMoving && !signal.aborted) outputs.motorsOffAt = performance.now() + idleMs / speedUp;
    });
  }

  async drain(): Promise<void> {
    await this.blocks.at(-1)?.done;
  }

  /** Stops where it is, and drops what is queued. */
  quickStop(): void {
    this.target = this.position();
    this.running.abort();
    this.running = new AbortController();
    // The motors run on for an instant, until the move under way has noticed.
    const { target } = this;
    void this.drain().then(() => this.target === target && (this.target = this.position()));
  }

  private rename(axis: keyof Pose, physicalMm: number, readsMm: number): void {
    this.origin[axis] = physicalMm - readsMm;
    this.target = { ...this.target, [axis]: readsMm };
  }

  /** Those that follow the one that is running, up to the first wait. */
  private movesAhead(): QueuedMove[] {
    const moves = this.blocks.slice(1).map(({ move }) => move);
    return moves.slice(0, [...moves, undefined].indexOf(undefined)) as QueuedMove[];
  }

  private enqueue(work: (signal: AbortSignal) => Promise<void>, move?: QueuedMove): void {
    const { signal } = this.running;
    const previous = this.blocks.at(-1)?.done ?? Promise.resolve();
    const done = previous.then(() => (signal.aborted ? undefined : work(signal))).then(() => void this.blocks.shift());
    this.blocks.push({ done, move });
  }
}
