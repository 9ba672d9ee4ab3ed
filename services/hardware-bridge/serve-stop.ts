import { Failure } from '../../contracts/messages/failure.ts';
import { notYetStopped, type RigStatus } from '../../contracts/rig/rig.ts';
import { resetRig, stopEveryRig, stopRig } from '../../contracts/subjects/index.ts';
import type { ServiceContext } from '../../lib/service/service.ts';
import type { Storage } from '../../lib/storage/storage.ts';
import { oneAtATime, unlessAborted } from '../../lib/work/waiting.ts';

/** Short of the deadline of a reset. */
const HALT_PATIENCE_MS = 3500;
/** Short of the deadline of a stop. */
const REST_PATIENCE_MS = 4500;
/** One who stops every rig cannot know how many will answer, and so waits only a second. */
const BROADCAST_PATIENCE_MS = 600;

export interface Stoppable {
  status(): RigStatus;
  stop(reason: string): void;
  /** Resolves once the status says whether the machine has come to rest. */
  untilStopIsJudged(): Promise<void>;
  settled(): Promise<void>;
  reset(): void;
}

export async function storedStop({ stops }: Storage, rig: string): Promise<string | undefined> {
  const latch = await stops.get(rig);
  return latch?.operation === 'PUT' ? latch.string() : undefined;
}

const latchIn = ({ state, detail = '', pendingStop }: RigStatus) =>
  state === 'stopped' ? detail : pendingStop?.reason;

/** The latch is stored, so that a stop outlasts a restart. */
export function serveStop({ bus, storage }: Pick<ServiceContext<unknown>, 'bus' | 'storage'>, rig: Stoppable): void {
  const address = { rig: rig.status().rig };
  const inOrder = oneAtATime();
  let stops = 0;
  async function stop(reason: string, patienceMs: number): Promise<RigStatus> {
    stops++;
    rig.stop(reason);
    const judged = unlessAborted(rig.untilStopIsJudged(), AbortSignal.timeout(patienceMs)).catch(() => undefined);
    await inOrder(() => storage.stops.put(address.rig, reason));
    await judged;
    return rig.status();
  }
  async function stopAndConfirm({ reason }: { reason: string }): Promise<RigStatus> {
    const status = await stop(reason, REST_PATIENCE_MS);
    const { pendingStop } = status;
    if (pendingStop) throw pendingStop.error ? Failure.from(pendingStop.error) : notYetStopped(address.rig);
    return status;
  }
  bus.serve(stopRig, address, stopAndConfirm, Infinity);
  bus.serve(stopEveryRig, address, ({ reason }) => stop(reason, BROADCAST_PATIENCE_MS), Infinity);
  // The broker may have gone away between a halt and the storing of its latch.
  bus.on('reconnect', () => {
    const store = async (reason?: string) => reason !== undefined && storage.stops.put(address.rig, reason);
    inOrder(() => store(latchIn(rig.status()))).catch(() => undefined);
  });
  bus.serve(resetRig, address, async () => {
    const stopsBefore = stops;
    if (latchIn(rig.status()) !== undefined) {
      await unlessAborted(rig.settled(), AbortSignal.timeout(HALT_PATIENCE_MS)).catch(() => undefined);
    }
    // A stop that arrives meanwhile is the later word.
    await inOrder(async () => {
      if (stops === stopsBefore) await storage.stops.delete(address.rig);
      if (stops === stopsBefore) rig.reset();
    });
    return rig.status();
  });
}
