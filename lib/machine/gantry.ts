import { Failure } from '../../contracts/messages/failure.ts';
import type { Action, Firmware } from '../../contracts/rig/devices.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import type { AxisLimits } from '../../contracts/rig/ramp.ts';
import type { Log } from '../service/log.ts';

/**
 * A connected machine, in its own coordinates. A driver translates and never decides: limits and order are the
 * caller's. A command that fails with `not-homed` or `gantry-fault` has left the position unknown.
 */
export interface Gantry {
  readonly firmware: Firmware;
  /** Whether homing Z may take the tool elsewhere before lowering it, as firmware with a bed probe does. */
  readonly homesZOverBed: boolean;
  /** Whether homing X and Y may home Z as well, as a script in Klipper's configuration can. */
  readonly homesZWithXy?: boolean;
  /** What the firmware holds Z to, if it tells. */
  readonly zLimits?: AxisLimits;
  /** The same for the slower of X and Y. */
  readonly xyLimits?: AxisLimits;
  /** Resolves with the cause once the connection is of no more use, even if nothing is being sent. */
  readonly lost: Promise<Failure>;
  /** Whether the idle controller has left a question unanswered for long, although it is not `lost` yet. */
  isSilent?(): boolean;
  /** Before a motion: fails with `printer-in-use` if the printer has begun other work, which also makes it `lost`. */
  refuseIfInUse(): Promise<void>;
  /** Resolves once the move is queued. A target that the firmware changes fails here, or at the latest in `settle`. */
  moveTo(target: Partial<Pose>, speedMmPerS: number): Promise<void>;
  /** As `moveTo`, but from wherever the tool is; needs no homing. */
  moveBy(offset: Partial<Pose>, speedMmPerS: number): Promise<void>;
  /** Raises the tool before homing. False if the firmware neither allows that nor lifts as it homes. */
  lift(mm: number, speedMmPerS: number): Promise<boolean>;
  /** By switches. Afterwards the other axes may stand elsewhere, but Z is never lower unless it was homed. */
  home(axes: 'xy' | 'z'): Promise<void>;
  /** Where the controller believes that it is, once at rest. */
  position(): Promise<Pose>;
  dwell(ms: number): Promise<void>;
  /** Resolves at rest, so that a picture taken next is sharp. */
  settle(): Promise<void>;
  /** Switches an output, once the moves before it have ended. */
  perform(action: Action): Promise<void>;
  /** One line as a person typed it, for maintenance. Resolves with what the firmware answered, errors included. */
  converse(line: string): Promise<string[]>;
  /**
   * Skips the queue, fails the command under way with `cause`, and puts the outputs in their safe state. If anything
   * is under way, the stop is written before this returns. Resolves when the machine listens again, with its position if it has kept one.
   * Rejects if the machine is `lost` instead, as Marlin is when it was homing. A halt during a halt joins it.
   */
  halt(cause: Failure): Promise<Pose | undefined>;
  /**
   * Resolves once the last halt is known to have left the machine at rest, which may be long before it listens again.
   * Rejects with `not-stopped`, or with `printer-in-use` if it was left alone.
   */
  stopConfirmed(): Promise<void>;
  /** Halts what is still under way, and leaves the outputs in their safe state. Never rejects. */
  close(): Promise<void>;
}

export interface GantryOptions {
  log: Log;
  /** What turns the pump off. It is done on connecting, on a halt, and before the connection ends. */
  safeState?: Action;
  onButton?: () => void;
  /**
   * With this, a connection that meets a printer in use ends only once the printer is free, or the signal has fired;
   * so does `close`. Meanwhile `onUse` is told what the printer is doing.
   */
  whileInUse?: { onUse: (use: Failure) => void; signal: AbortSignal };
  timing?: Partial<Timing>;
}

export interface Timing {
  /** How long a board that resets as its port opens is left to announce itself. */
  bannerMs: number;
  /** Marlin says "busy" every 2 s, so a longer silence means that a line or its answer was lost. */
  silenceMs: number;
  /** How long to wait for an answer that may not come. */
  quietMs: number;
  /** How often an idle controller is asked whether it is still there. */
  heartbeatMs: number;
}

export const TIMING: Timing = { bannerMs: 1000, silenceMs: 3000, quietMs: 150, heartbeatMs: 2000 };

export const notStopped = (why: string): Failure =>
  new Failure('not-stopped', `If the machine is moving, cut its power: it has not confirmed the stop. ${why}`);

export const connectionClosed = (): Failure => new Failure('gantry-fault', 'The connection to the gantry was closed.');
