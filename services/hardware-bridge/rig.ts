import { Failure, isFailure, messageOf, problemOf } from '../../contracts/messages/failure.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import type { Firmware } from '../../contracts/rig/devices.ts';
import { isWhole, type Motion, type Pose } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import type { AxisLimits } from '../../contracts/rig/ramp.ts';
import { refuseUnlessUsable, type RigStatus, rigStopped } from '../../contracts/rig/rig.ts';
import { type Gantry, type GantryOptions, notStopped } from '../../lib/machine/gantry.ts';
import { Machine } from '../../lib/machine/machine.ts';
import { Pacer } from '../../lib/machine/pacer.ts';
import { BED_Z_MM, type Plan } from '../../lib/machine/plan.ts';
import { planSteps } from '../../lib/machine/steps.ts';
import { oneAtATime, repeatUntilAborted, sleep, unlessAborted } from '../../lib/work/waiting.ts';

const RECONNECT_MS = 500;
/** After the reckoned end of a motion that was to go on, before the machine is waited for. */
const GRACE_MS = 50;
/** Long enough for a board to restart, or for the simulator to start beside its bridge. */
const COMING_BACK_MS = 5000;
const SILENT = 'The gantry does not answer; check its cable and its power.';

type Asked = Pick<Motion, 'steps' | 'object' | 'goesOn'>;

/** One machine's state: whether it is connected, stopped or moving, and where it stands. */
export class Rig {
  private gantry?: Gantry;
  private machine?: Machine;
  firmware?: Firmware;
  zLimits?: AxisLimits;
  offlineBecause?: string = 'Connecting to the gantry.';
  private isInUse = false;
  private lastInTouchAt = performance.now();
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
  /** Absent unless the firmware tells its limits; each motion then ends at rest. */
  private pacer?: Pacer;
  /** The motion that has been answered, but may still be running, and what went wrong with it after that. */
  private coasting?: { error?: Error };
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
    if (reason === undefined) return offline || { rig, state: this.isMoving ? 'moving' : 'idle', ...this.place() };
    if (rest === 'known') return { rig, state: 'stopped', detail: reason };
    const pendingStop = rest === 'awaited' ? { reason } : { reason, error: problemOf(this.explain(rest)) };
    return { ...(offline || { rig, state: 'moving' }), pendingStop };
  }

  /** A printer that is printing is not dead, and neither is a gantry that is about to come back. */
  whyDead(): string | undefined {
    if (this.gantry) return this.gantry.isSilent?.() ? SILENT : undefined;
    return !this.isInUse && performance.now() - this.lastInTouchAt > COMING_BACK_MS ? this.offlineBecause : undefined;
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

  /** Resolves at rest, unless it goes on. When the motion's turn comes, `admit` has the last word, and gives the limits in force. */
  async move(motion: Asked, admit: () => Promise<MachineProfile>) {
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

  private run(motion: Asked, admit: () => Promise<MachineProfile>) {
    refuseUnlessUsable(this.status());
    const { signal } = this.arrivals;
    return this.inTurn(async () => {
      const [limits] = await Promise.all([admit(), this.gantry && unlessAborted(this.gantry.refuseIfInUse(), signal)]);
      signal.throwIfAborted();
      refuseUnlessUsable(this.status());
      const { position, zAtLeastMm, zLimits, coasting } = this;
      if (coasting?.error) {
        this.coasting = undefined;
        throw coasting.error;
      }
      const { homesZOverBed, homesZWithXy } = this.gantry!;
      const plan = planSteps(motion, { position, zAtLeastMm, zLimits, homesZOverBed, homesZWithXy }, limits);
      const runMs = await this.drive(signal, async (machine) => {
        const runMs = await this.queue(plan, machine, signal);
        const { pacer } = this;
        if (motion.goesOn && pacer?.mayGoOn) {
          await sleep(Math.max(0, pacer.leftMs - pacer.leadMs), signal);
          this.coast(plan, pacer.leftMs, signal);
        } else await this.comeToRest(plan, machine, signal);
        return runMs;
      });
      const switched = motion.steps.findLast((step) => step.type === 'tool');
      if (switched) this.isPumping = switched.engaged && limits.tool.type === 'suction';
      this.position = plan.at;
      return {
        ...this.place(),
        ...(runMs !== undefined && { runMs: Math.round(runMs) }),
        ...(this.coasting && { isMoving: true }),
      };
    });
  }

  /** Resolves with how long the machine will take over it, if that can be reckoned. */
  private async queue({ lines, commands, lowestZMm }: Plan, machine: Machine, signal: AbortSignal) {
    // What an earlier motion has left in the queue may go lower than this one.
    const queuedZMm = this.coasting ? this.zAtLeastMm : Infinity;
    this.coasting = undefined;
    if (lines && this.pacer) {
      this.zAtLeastMm = Math.min(queuedZMm, lowestZMm);
      return this.pacer.send(lines, async (target, { mmPerS }) => {
        await machine.moveTo(target, mmPerS);
        signal.throwIfAborted();
      });
    }
    this.pacer?.loseTrack();
    for (const command of commands) {
      this.zAtLeastMm = Math.min(queuedZMm, command.lowestZMm);
      await command.run(machine);
      signal.throwIfAborted();
    }
    return undefined;
  }

  private async comeToRest(plan: Plan, machine: Machine, signal: AbortSignal): Promise<void> {
    await machine.settle();
    signal.throwIfAborted();
    this.pacer?.cameToRest();
    this.coasting = undefined;
    this.zAtLeastMm = plan.at.zMm ?? plan.lowestZMm;
  }

  /** If no motion has joined this one by the time that it should have ended, the rig comes to rest by itself. */
  private coast(plan: Plan, leftMs: number, signal: AbortSignal): void {
    const coasting: { error?: Error } = (this.coasting = {});
    const finish = async () => {
      if (this.coasting !== coasting || signal.aborted) return;
      await this.drive(signal, (machine) => this.comeToRest(plan, machine, signal)).catch((error: Error) => {
        if (!signal.aborted) this.coasting = { error };
      });
    };
    setTimeout(() => void this.inTurn(finish), leftMs + GRACE_MS).unref();
  }

  private async drive<T>(signal: AbortSignal, work: (machine: Machine) => Promise<T>): Promise<T> {
    const [{ zAtLeastMm }, gantry, machine] = [this, this.gantry!, this.machine!];
    this.moving = true;
    try {
      return await work(machine);
    } catch (error) {
      this.coasting = undefined;
      this.pacer?.loseTrack();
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
  }

  private get isMoving(): boolean {
    return this.moving || (!!this.coasting && !this.coasting.error);
  }

  /** Ends the motion under way and those that wait. A rig at rest keeps its position, unless its pump must be halted. */
  interrupt(cause: Failure): void {
    if (this.isMoving || this.isPumping) this.halt(cause);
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
      if (!this.coasting?.error) this.coasting = undefined;
      this.pacer?.loseTrack();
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
      // One that was given up for its silence has had its time.
      if (this.gantry || this.isInUse) this.lastInTouchAt = this.gantry?.isSilent?.() ? -Infinity : performance.now();
      this.gantry = gantry;
      this.machine = gantry && new Machine(gantry, this.profile);
      this.firmware = gantry?.firmware;
      this.zLimits = gantry?.zLimits;
      // A servo's Z is never among the lines.
      const zLimits = this.profile.gantry.zServo ? gantry?.xyLimits : gantry?.zLimits;
      this.pacer = gantry?.xyLimits && zLimits && new Pacer(gantry.xyLimits, zLimits);
      this.coasting = undefined;
      this.offlineBecause = gantry ? undefined : messageOf(loss);
      this.isInUse = !!use;
      this.isPumping = false;
      this.position = {};
      this.zAtLeastMm = BED_Z_MM;
    });
    this.onFirstContact();
  }
}
