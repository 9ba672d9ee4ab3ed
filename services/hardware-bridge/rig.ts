import { type Failure, messageOf } from '../../contracts/failure.ts';
import type { Pose, Step } from '../../contracts/motion.ts';
import { refuseUnlessUsable, type RigProfile, type RigStatus, rigStopped } from '../../contracts/rig.ts';
import { oneAtATime, repeatUntilAborted, unlessAborted } from '../runtime/waiting.ts';
import type { Gantry } from './gantry.ts';
import { BED_Z_MM, isHomed, type KnownPosition, planSteps } from './steps.ts';

const RECONNECT_MS = 500;

/** One machine's state: whether it is connected, stopped or moving, and where it stands. */
export class Rig {
  private gantry?: Gantry;
  offlineBecause?: string = 'Connecting to the gantry.';
  private position: KnownPosition = {};
  /** Outlasts a halt, unlike the position. */
  private zAtLeastMm = BED_Z_MM;
  private moving = false;
  private readonly inTurn = oneAtATime();
  /** Fires on a halt, and fails every motion that had arrived by then. */
  private arrivals = new AbortController();

  constructor(
    private readonly profile: RigProfile,
    private stoppedBecause: string | undefined,
    private readonly onChange: (status: RigStatus) => void,
  ) {}

  status(): RigStatus {
    const rig = this.profile.name;
    if (this.stoppedBecause !== undefined) return { rig, state: 'stopped', detail: this.stoppedBecause };
    if (!this.gantry) return { rig, state: 'offline', detail: this.offlineBecause };
    return { rig, state: this.moving ? 'moving' : 'idle', pose: this.pose() };
  }

  /** Connects, and reconnects whenever the gantry is lost, until the signal fires. */
  keepConnected(connect: () => Promise<Gantry>, signal: AbortSignal): Promise<void> {
    return repeatUntilAborted(RECONNECT_MS, signal, async () => {
      let gantry: Gantry | undefined;
      try {
        gantry = await unlessAborted(connect(), signal);
        this.setConnection(gantry, undefined);
        this.setConnection(undefined, (await unlessAborted(gantry.lost, signal)).message);
      } catch (error) {
        this.setConnection(undefined, messageOf(error));
      }
      await gantry?.close();
    });
  }

  /** Resolves at rest. `mayStart` has the last word when the motion's turn comes. */
  move(steps: Step[], mayStart: () => Promise<void>): Promise<Pose | undefined> {
    refuseUnlessUsable(this.status());
    const { signal } = this.arrivals;
    return this.inTurn(async () => {
      await mayStart();
      signal.throwIfAborted();
      refuseUnlessUsable(this.status());
      const gantry = this.gantry!;
      const { commands, end } = planSteps(steps, this.position, this.profile, this.zAtLeastMm);
      this.moving = true;
      try {
        for (const { run, lowestZMm } of commands) {
          this.zAtLeastMm = lowestZMm;
          await run(gantry);
          signal.throwIfAborted();
        }
        await gantry.settle();
        signal.throwIfAborted();
        this.position = end;
        this.zAtLeastMm = end.zMm ?? this.zAtLeastMm;
        return this.pose();
      } catch (error) {
        this.position = {};
        throw signal.aborted ? signal.reason : error;
      } finally {
        this.moving = false;
      }
    });
  }

  /** Ends the motion under way and those that wait. A rig at rest keeps its position. */
  interrupt(cause: Failure): void {
    if (this.moving) this.halt(cause);
    else this.failArrivals(cause);
  }

  stop(reason: string): void {
    this.stoppedBecause = reason;
    this.halt(rigStopped(this.profile.name, reason));
    this.onChange(this.status());
  }

  reset(): void {
    this.stoppedBecause = undefined;
    this.onChange(this.status());
  }

  private failArrivals(cause: Failure): void {
    this.arrivals.abort(cause);
    this.arrivals = new AbortController();
  }

  private halt(cause: Failure): void {
    this.failArrivals(cause);
    // Steps are lost in a sudden halt, and after a stop a person may push the head aside.
    this.position = {};
    // A halt that fails loses the gantry, and `keepConnected` reports that.
    const halting = this.gantry?.halt(cause).catch(() => undefined);
    void this.inTurn(async () => halting);
  }

  private pose(): Pose | undefined {
    return isHomed(this.position) ? this.position : undefined;
  }

  private setConnection(gantry: Gantry | undefined, problem: string | undefined): void {
    const changed = problem !== this.offlineBecause;
    this.gantry = gantry;
    this.offlineBecause = problem;
    this.position = {};
    this.zAtLeastMm = BED_Z_MM;
    if (changed) this.onChange(this.status());
  }
}
