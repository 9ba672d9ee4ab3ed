import type { Failure } from '../../contracts/failure.ts';
import type { Pose } from '../../contracts/motion.ts';

/** A connected machine. A driver translates and never decides: limits and order are the caller's. */
export interface Gantry {
  /** Resolves with the cause once the connection is of no more use; the position is then unknown. */
  readonly lost: Promise<Failure>;
  /** Resolves once the move is queued. */
  moveTo(target: Partial<Pose>, speedMmPerS: number): Promise<void>;
  /** Raises the tool from wherever it is; needs no homing. */
  lift(mm: number, speedMmPerS: number): Promise<void>;
  home(axes: 'xy' | 'z'): Promise<void>;
  dwell(ms: number): Promise<void>;
  /** Resolves at rest, so that a picture taken next is sharp. */
  settle(): Promise<void>;
  /** Skips the queue, and fails the command under way with `cause`. Resolves when the machine listens again. */
  halt(cause: Failure): Promise<void>;
  close(): Promise<void>;
}
