import type { Call } from '../messages/contract.ts';
import { Nothing, OnRig } from './parts.ts';
import { stopRig } from './rig.ts';

/** The planner, bridges and the simulator serve it too. */
export const storeStop = {
  subject: 'tablehand.rpc.storage.stop',
  access: 'viewer',
  summary: 'Stores a stop for a rig whose bridge is away, for a client that may not write to the storage.',
  request: OnRig.extend(stopRig.request.shape),
  reply: Nothing,
  deadlineMs: 1000,
} as const satisfies Call;
