import type { Firmware } from '../../contracts/devices.ts';
import { type Failure, isFailure, messageOf } from '../../contracts/failure.ts';
import { rounded } from '../../contracts/geometry.ts';
import { isWhole, type Motion, type Pose } from '../../contracts/motion.ts';
import type { MachineProfile } from '../../contracts/profile.ts';
import type { AxisLimits } from '../../contracts/ramp.ts';
import { refuseUnlessUsable, type RigStatus, rigStopped } from '../../contracts/rig.ts';
import { oneAtATime, repeatUntilAborted, unlessAborted } from '../runtime/waiting.ts';
import type { Gantry } from './gantry.ts';
import { Machine } from './machine.ts';
import { BED_Z_MM } from './plan.ts';
import { planSteps } from './steps.ts';

const RECONNECT_MS = 500;

/** One machine's state: whether it is connected, stopped or moving, and where it stands. */
export class Rig {
  private machine?: Machine;
  firmware?: Firmware;
  zLimits?: AxisLimits;
  offlineBecause?: string = 'Connecting to the gantry.';
  isPumping = false;
  private position: Partial<Pose> = {};
  /** What is left to go by when a halt loses the height. */
  private zAtLeastMm = BED_Z_MM;
  private moving = false;
  private readonly inTurn = oneAtATime();
  /** Fires on a halt, and fails every motion that had arrived by then. */
  private arrivals = new AbortController();

  constructor(
    private readonly profile: MachineProfile,
    private stoppedBecause: string | undefined,
    private readonly onChange: (status: RigStatus) => void,
  ) {}

  status(): RigStatus {
    const rig = this.profile.name;
    if (this.stoppedBecause !== undefined) return { rig, state: 'stopped', detail: this.stoppedBecause };
    if (!this.machine) return { rig, state: 'offline', detail: this.offlineBecause };
    return { rig, state: this.moving ? 'moving' : 'idle', ...this.place() };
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

  /** Resolves at rest. When the motion's turn comes, `admit` has the last word, and gives the limits in force. */
  move(motion: Pick<Motion, 'steps' | 'object'>, admit: () => Promise<MachineProfile>) {
    refuseUnlessUsable(this.status());
    const { signal } = this.arrivals;
    return this.inTurn(async () => {
      const limits = await admit();
      signal.throwIfAborted();
      refuseUnlessUsable(this.status());
      const { position, zAtLeastMm, zLimits } = this;
      const machine = this.machine!;
      const plan = planSteps(motion, { position, zAtLeastMm, zLimits, homesZOverBed: machine.homesZOverBed }, limits);
      this.moving = true;
      try {
        for (const { run, lowestZMm } of plan.commands) {
          this.zAtLeastMm = lowestZMm;
          await run(machine);
          signal.throwIfAborted();
        }
        await machine.settle();
        signal.throwIfAborted();
        const switched = motion.steps.findLast((step) => step.type === 'tool');
        if (switched) this.isPumping = switched.engaged && limits.tool.type === 'suction';
        this.position = plan.at;
        this.zAtLeastMm = plan.at.zMm ?? plan.lowestZMm;
        return this.place();
      } catch (error) {
        if (signal.aborted) throw signal.reason;
        machine.forgetHeight();
        this.position = {};
        this.zAtLeastMm = Math.min(this.zAtLeastMm, zAtLeastMm);
        // What was queued before a refused line would run on, perhaps with the pump.
        if (isFailure(error, 'gantry-fault')) this.halt(error);
        throw error;
      } finally {
        this.moving = false;
      }
    });
  }

  /** Ends the motion under way and those that wait. A rig at rest keeps its position, unless its pump must be halted. */
  interrupt(cause: Failure): void {
    if (this.moving || this.isPumping) this.halt(cause);
    else this.failArrivals(cause);
  }

  stop(reason: string): void {
    this.stoppedBecause = reason;
    this.halt(rigStopped(this.profile.name, reason));
    this.onChange(this.status());
  }

  /** Resolves once a halt under way has ended, and the position says what has survived it. */
  settled(): Promise<void> {
    return this.inTurn(() => Promise.resolve());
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
    this.isPumping = false;
    // Belts slip in a sudden halt, and after a stop a person may push the head aside.
    this.position = {};
    const { machine } = this;
    // A halt that fails loses the gantry, and `keepConnected` reports that.
    const halting = machine?.halt(cause).catch(() => undefined);
    void this.inTurn(async () => {
      const zMm = await halting;
      this.position = zMm !== undefined && machine === this.machine ? { zMm: rounded(zMm, 3) } : {};
    });
  }

  private place(): { pose?: Pose; position: Partial<Pose> } {
    const { position } = this;
    return { pose: isWhole(position) ? position : undefined, position };
  }

  private setConnection(gantry: Gantry | undefined, problem: string | undefined): void {
    const changed = problem !== this.offlineBecause;
    this.machine = gantry && new Machine(gantry, this.profile);
    this.firmware = gantry?.firmware;
    this.zLimits = gantry?.zLimits;
    this.offlineBecause = problem;
    this.isPumping = false;
    this.position = {};
    this.zAtLeastMm = BED_Z_MM;
    if (changed) this.onChange(this.status());
  }
}
