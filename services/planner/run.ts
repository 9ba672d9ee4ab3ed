import type { Bus } from '../runtime/bus.ts';
import type { Lease } from '../runtime/lease.ts';
import type { Log } from '../runtime/log.ts';
import type { Storage } from '../runtime/storage.ts';

export interface PlannerContext {
  bus: Bus;
  storage: Storage;
  log: Log;
  lease: Lease;
}

/** One use of a rig: a job, or something that an operator asked for. */
export interface Run extends PlannerContext {
  address: { rig: string; job?: string };
  /** Fires when the work should pause. The leg under way is finished first, and the tool is lifted. */
  signal: AbortSignal;
}
