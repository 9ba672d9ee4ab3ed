import { clamp } from '../../../contracts/geometry.ts';
import type { Pose } from '../../../contracts/motion.ts';
import { BED_MM, eachAxis, HEIGHT_MM, type Mechanics } from './mechanics.ts';

const BLOCKS = 16;
const SOFT_LIMITS: Pose = { xMm: BED_MM, yMm: BED_MM, zMm: HEIGHT_MM };
const HOMING_MM_PER_S: Pose = { xMm: 80, yMm: 80, zMm: 20 };

/** The firmware's queue of moves, and its belief about where it is. It boots believing that it is at zero. */
export class MotionPlanner {
  /** The end of the last queued move, which is what Marlin reports even while it moves. */
  target: Pose = { xMm: 0, yMm: 0, zMm: 0 };
  private readonly origin: Pose;
  private readonly homed = new Set<keyof Pose>();
  private readonly blocks: Promise<void>[] = [];
  private running = new AbortController();

  constructor(private readonly mechanics: Mechanics) {
    this.origin = { ...mechanics.motorPosition() };
  }

  /** Resolves once the move is queued. Soft endstops clamp silently, and only homed axes. */
  async move(to: Pose, speedMmPerS: number): Promise<void> {
    const { signal } = this.running;
    if (this.blocks.length >= BLOCKS) await this.blocks[0];
    if (signal.aborted) return;
    this.target = eachAxis((axis) => (this.homed.has(axis) ? clamp(to[axis], 0, SOFT_LIMITS[axis]) : to[axis]));
    const physical = eachAxis((axis) => this.target[axis] + this.origin[axis]);
    this.enqueue(() => this.mechanics.travel(physical, speedMmPerS, signal));
  }

  async dwell(ms: number): Promise<void> {
    const { signal } = this.running;
    this.enqueue(() => this.mechanics.wait(ms, signal));
    await this.drain();
  }

  async home(axes: (keyof Pose)[]): Promise<void> {
    const { signal } = this.running;
    for (const axis of axes) {
      this.enqueue(() => this.mechanics.seekSwitch(axis, 0, HOMING_MM_PER_S[axis], signal));
      await this.drain();
      if (signal.aborted) return;
      this.origin[axis] = 0;
      this.target = { ...this.target, [axis]: 0 };
      this.homed.add(axis);
    }
  }

  async drain(): Promise<void> {
    await this.blocks.at(-1);
  }

  /** Stops where it is, and drops what is queued. */
  quickStop(): void {
    const here = this.mechanics.motorPosition();
    this.running.abort();
    this.running = new AbortController();
    this.target = eachAxis((axis) => here[axis] - this.origin[axis]);
  }

  private enqueue(work: () => Promise<void>): void {
    const { signal } = this.running;
    const previous = this.blocks.at(-1) ?? Promise.resolve();
    this.blocks.push(previous.then(() => (signal.aborted ? undefined : work())).then(() => void this.blocks.shift()));
  }
}
