import type { Address } from '../../contracts/messages/contract.ts';
import type { Bus } from '../bus/bus.ts';
import type { Programs } from '../programs/programs.ts';
import type { Log } from '../service/log.ts';
import type { Lease } from '../storage/lease.ts';
import type { Storage } from '../storage/storage.ts';
import type { Caller } from './table.ts';

export interface PlannerContext {
  bus: Bus;
  storage: Storage;
  log: Log;
  lease: Lease;
  programs: Programs;
}

/** One use of a rig: a job, or something that an operator asked for. */
export interface Run extends PlannerContext {
  address: { rig: string; job?: string };
  /** Fires when the work should pause. The leg under way is finished first, and the tool is lifted. */
  signal: AbortSignal;
}

export const callerOf =
  ({ bus, address, signal }: Pick<Run, 'bus' | 'address'> & { signal?: AbortSignal }): Caller =>
  (contract, request) =>
    bus.call(contract, address as Address<typeof contract>, request, { signal });
