import { Failure, isFailure, messageOf, problemOf } from '../../contracts/messages/failure.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import type { Firmware } from '../../contracts/rig/devices.ts';
import { isWhole, type Motion, type Pose } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import type { AxisLimits } from '../../contracts/rig/ramp.ts';
import { refuseUnlessUsable, type RigStatus, rigStopped } from '../../contracts/rig/rig.ts';
import { type Gantry, type GantryOptions, notStopped } from '../../lib/machine/gantry.ts';
import { Machine } from '../../lib/machine/machine.ts';
import { BED_Z_MM } from '../../lib/machine/plan.ts';
import { planSteps } from '../../lib/machine/steps.ts';
import { oneAtATime, repeatUntilAborted, unlessAborted } from '../../lib/work/waiting.ts';

const RECONNECT_MS = 500;

/** One machine's state: whether it is connected, stopped or moving, and where it stands. */
export class Rig {
  private gantry?: Gantry;
  private machine?: Machine;
  firmware?: Firmware;
  zLimits?: AxisLimits;
  offlineBecause?: string = 'Connecting to the gantry.';
  private isInUse = false;
  /** Whether the machine is known to be at rest after the last halt or connection, or why it is not. */
  private rest: 'known' | 'awaited' | Failure = 'awaited';
  private judging?: Promise<void>;
  private onFirstContact!: () => void;
  private readonly firstContact = new Promise<void>((resolve) => (this.onFirstContact = resolve));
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
    const { stoppedBecause: reason, rest, offlineBecause: detail, isInUse } = this;
    const offline = !this.machine && ({ rig, state: 'offline', detail, ...(isInUse && { isInUse }) } as const);
    if (reason === undefined) return offline || { rig, state: this.moving ? 'moving' : 'idle', ...this.place() };
    if (rest === 'known') return { rig, state: 'stopped', detail: reason };
    const pendingStop = rest === 'awaited' ? { reason } : { reason, error: problemOf(this.explain(rest)) };
    return { ...(offline || { rig, state: 'moving' }), pendingStop };
  }

  /** Connects, and reconnects whenever the gantry is lost, until the signal fires. */
  keepConnected(
    connect: (options: Pick<GantryOptions, 'whileInUse'>) => Promise<Gantry>,
    signal: AbortSignal,
  ): Promise<void> {
    const whileInUse = { onUse: (use: Failure) => this.setConnection(undefined, use), signal };
    return repeatUntilAborted(RECONNECT_MS, signal, async () => {
      let gantry: Gantry | undefined;
      try {
        gantry = await unlessAborted(connect({ whileInUse }), signal);
        this.setConnection(gantry);
        this.setConnection(undefined, await unlessAborted(gantry.lost, signal));
      } catch (error) {
        this.setConnection(undefined, error);
      }
      await gantry?.close();
    });
  }

  /** Resolves at rest. When the motion's turn comes, `admit` has the last word, and gives the limits in force. */
  async move(motion: Pick<Motion, 'steps' | 'object'>, admit: () => Promise<MachineProfile>) {
    try {
      return await this.run(motion, admit);
    } catch (error) {
      // Whoever is told that a motion was halted takes the machine to be at rest.
      await this.judging;
      if (this.stoppedBecause !== undefined && isFailure(error, 'stopped', 'not-stopped'))
        refuseUnlessUsable(this.status());
      if (this.rest instanceof Failure && isFailure(error, 'stopped', 'interrupted')) throw this.explain(this.rest);
      throw error;
    }
  }

  private run(motion: Pick<Motion, 'steps' | 'object'>, admit: () => Promise<MachineProfile>) {
    refuseUnlessUsable(this.status());
    const { signal } = this.arrivals;
    return this.inTurn(async () => {
      const [limits] = await Promise.all([admit(), this.gantry && unlessAborted(this.gantry.refuseIfInUse(), signal)]);
      signal.throwIfAborted();
      refuseUnlessUsable(this.status());
      const { position, zAtLeastMm, zLimits } = this;
      const [gantry, machine] = [this.gantry!, this.machine!];
      const { homesZOverBed, homesZWithXy } = gantry;
      const plan = planSteps(motion, { position, zAtLeastMm, zLimits, homesZOverBed, homesZWithXy }, limits);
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
        if (!isFailure(error, 'gantry-fault')) throw error;
        // What was queued before a refused line would run on, perhaps with the pump.
        this.halt(error, gantry);
        await this.judging;
        if (this.rest === 'known') throw error;
        throw new Failure(error.code, `${error.message} If it is still moving, cut its power.`);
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
    this.halt(rigStopped(this.profile.name, reason));
    this.stoppedBecause = reason;
    this.onChange(this.status());
  }

  async untilStopIsJudged(): Promise<void> {
    await this.firstContact;
    await this.judging;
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

  private halt(cause: Failure, gantry = this.gantry): void {
    this.failArrivals(cause);
    this.isPumping = false;
    // Belts slip in a sudden halt, and after a stop a person may push the head aside.
    this.position = {};
    const { machine } = this;
    // A halt that fails loses the gantry, and `keepConnected` reports that.
    const halting = (machine?.halt(cause) ?? gantry?.halt(cause).then(() => undefined))?.catch(() => undefined);
    if (gantry) this.judge(gantry.stopConfirmed());
    void this.inTurn(async () => {
      const zMm = await halting;
      this.position = zMm !== undefined && machine === this.machine ? { zMm: rounded(zMm, 3) } : {};
    });
  }

  private judge(confirmation: Promise<void>): void {
    // A second stop does not put the first in doubt.
    if (this.status().state !== 'stopped') this.rest = 'awaited';
    const conclude = (rest: 'known' | Failure) => {
      if (this.judging !== judging) return;
      delete this.judging;
      this.update(() => (this.rest = rest));
    };
    const judging: Promise<void> = confirmation.then(() => conclude('known'), conclude);
    this.judging = judging;
  }

  private explain({ code, message }: Failure): Failure {
    const held = this.stoppedBecause === undefined ? '' : ' Tablehand will not move it until a reset.';
    return new Failure(code, `Rig ${this.profile.name} is not known to be at rest. ${message}${held}`);
  }

  private update(change: () => unknown): void {
    const before = JSON.stringify(this.status());
    change();
    if (JSON.stringify(this.status()) !== before) this.onChange(this.status());
  }

  private place(): { pose?: Pose; position: Partial<Pose> } {
    const { position } = this;
    return { pose: isWhole(position) ? position : undefined, position };
  }

  private setConnection(gantry: Gantry | undefined, loss?: unknown): void {
    this.update(() => {
      const use = isFailure(loss, 'printer-in-use') ? loss : undefined;
      // A driver connects only at rest. Out of touch, only a stop that the machine has confirmed still counts.
      if (gantry) this.rest = 'known';
      else if (use) this.rest = use;
      else if (!this.judging && this.status().state !== 'stopped')
        this.rest = isFailure(loss, 'not-stopped') ? loss : notStopped(messageOf(loss));
      this.gantry = gantry;
      this.machine = gantry && new Machine(gantry, this.profile);
      this.firmware = gantry?.firmware;
      this.zLimits = gantry?.zLimits;
      this.offlineBecause = gantry ? undefined : messageOf(loss);
      this.isInUse = !!use;
      this.isPumping = false;
      this.position = {};
      this.zAtLeastMm = BED_Z_MM;
    });
    this.onFirstContact();
  }
}
