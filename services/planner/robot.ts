import { randomUUID } from 'node:crypto';
import { Failure, isFailure } from '../../contracts/failure.ts';
import type { Point } from '../../contracts/geometry.ts';
import type { JobEvent } from '../../contracts/job.ts';
import type { Pose, Step } from '../../contracts/motion.ts';
import { refuseUnlessUsable, type RigGeometry } from '../../contracts/rig.ts';
import type { Decision, Hints, Puzzle, Scene } from '../../contracts/scene.ts';
import { captureFrame, describeRig, moveRig, readFrame, solvePuzzle } from '../../contracts/subjects.ts';
import type { Bus } from '../runtime/bus.ts';
import { keepFrame } from '../runtime/frames.ts';
import type { JobAddress } from '../runtime/journal.ts';
import { bridgeLease, type Lease, readLease } from '../runtime/lease.ts';
import type { Log } from '../runtime/log.ts';
import type { Storage } from '../runtime/storage.ts';
import { sleep } from '../runtime/waiting.ts';

export interface PlannerContext {
  bus: Bus;
  storage: Storage;
  log: Log;
  lease: Lease;
}

export interface Run {
  address: JobAddress;
  /** Fires when the job should pause. A motion under way is finished first, so that the tool ends up lifted. */
  signal: AbortSignal;
  record: (event: JobEvent) => Promise<void>;
}

const MOTION_VALIDITY_MS = 10_000;
const BRIDGE_CHECK_MS = 1000;
const LOOK_ATTEMPTS = 3;
/** Long enough for the flash with which a puzzle app greets a solution. */
const LOOK_AGAIN_MS = 400;

/** The eyes, head and hand that a game is played with. What they see and decide goes into the journal. */
export class Robot {
  private constructor(
    private readonly planner: PlannerContext,
    private readonly run: Run,
    readonly geometry: RigGeometry,
    private pose: Pose | undefined,
  ) {}

  static async open(planner: PlannerContext, run: Run): Promise<Robot> {
    const { status, geometry } = await planner.bus.call(describeRig, run.address, {}, run);
    refuseUnlessUsable(status);
    return new Robot(planner, run, geometry, status.pose);
  }

  record(event: JobEvent): Promise<void> {
    return this.run.record(event);
  }

  /** Parks the head clear of the view, and reads the table. */
  async look(hints: Hints): Promise<Scene> {
    const { bus, storage, log } = this.planner;
    const { address, signal } = this.run;
    await this.park();
    for (let attempt = 1; ; attempt++) {
      try {
        const { frame } = await bus.call(captureFrame, address, {}, { signal });
        await keepFrame(storage, frame);
        const { scene } = await bus.call(readFrame, address, { frame, hints }, { signal });
        await this.record({ type: 'seen', frame, scene });
        return scene;
      } catch (error) {
        const mayPass = isFailure(error, 'no-grid', 'unknown-game', 'unsure', 'table-changed', 'camera-fault');
        if (!mayPass || attempt === LOOK_ATTEMPTS) throw error;
        log.debug(`Looking again: ${error.message}`, { ...address });
        await sleep(LOOK_AGAIN_MS, signal);
      }
    }
  }

  async think(puzzle: Puzzle): Promise<Decision> {
    const { decision } = await this.planner.bus.call(solvePuzzle, this.run.address, { puzzle }, this.run);
    await this.record({ type: 'decided', decision });
    return decision;
  }

  /** The stylus goes straight down and straight up: a slide on the screen would be a swipe. */
  async tap([xMm, yMm]: Point, times: number, purpose: string): Promise<void> {
    const { touchZMm, hoverZMm, pressMs } = this.geometry.tool;
    const touch: Step[] = [
      { type: 'move', zMm: touchZMm },
      { type: 'dwell', ms: pressMs },
      { type: 'move', zMm: hoverZMm },
    ];
    await this.move(purpose, [{ type: 'move', xMm, yMm }, ...Array<Step[]>(times).fill(touch).flat()]);
    await this.record({ type: 'acted', gestures: times });
  }

  private async park(): Promise<void> {
    if (!this.pose) {
      await this.move('home X and Y', [{ type: 'home', axes: 'xy' }]);
      await this.move('home Z', [{ type: 'home', axes: 'z' }]);
    }
    const { xMm, yMm, zMm } = this.geometry.look;
    if (this.pose?.xMm === xMm && this.pose.yMm === yMm && this.pose.zMm === zMm) return;
    await this.move('park clear of the view', [
      { type: 'move', zMm },
      { type: 'move', xMm, yMm },
    ]);
  }

  private async move(purpose: string, steps: Step[]): Promise<void> {
    this.run.signal.throwIfAborted();
    const lease = this.planner.lease.require();
    const expiresAt = new Date(Date.now() + MOTION_VALIDITY_MS).toISOString();
    const motion = { id: randomUUID(), lease, expiresAt, purpose, steps };
    const waiting = new AbortController();
    void this.abortWhenBridgeDies(waiting);
    try {
      this.pose = (await this.planner.bus.call(moveRig, this.run.address, motion, { signal: waiting.signal })).pose;
    } finally {
      waiting.abort();
    }
  }

  /** A motion may rightly take minutes, so its deadline is too long to wait for a bridge that was killed. */
  private async abortWhenBridgeDies(waiting: AbortController): Promise<void> {
    const holder = async () =>
      (await readLease(this.planner.storage.leases, bridgeLease(this.run.address.rig)))?.holder;
    try {
      const first = await holder();
      do await sleep(BRIDGE_CHECK_MS, waiting.signal);
      while (first && (await holder()) === first);
      waiting.abort(new Failure('interrupted', 'The bridge went away during a motion; once it is back, resume.'));
    } catch {
      // The motion has ended, or the broker is away and the call fails by itself.
    }
  }
}
