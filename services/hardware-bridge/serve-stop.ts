import type { RigStatus } from '../../contracts/rig.ts';
import { resetRig, stopEveryRig, stopRig } from '../../contracts/subjects.ts';
import type { ServiceContext } from '../runtime/service.ts';
import type { Storage } from '../runtime/storage.ts';
import { oneAtATime, unlessAborted } from '../runtime/waiting.ts';

/** Short of the deadline of a reset. */
const HALT_PATIENCE_MS = 3500;

export interface Stoppable {
  status(): RigStatus;
  stop(reason: string): void;
  settled(): Promise<void>;
  reset(): void;
}

export async function storedStop({ stops }: Storage, rig: string): Promise<string | undefined> {
  const latch = await stops.get(rig);
  return latch?.operation === 'PUT' ? latch.string() : undefined;
}

/** The latch is stored, so that a stop outlasts a restart. */
export function serveStop({ bus, storage }: Pick<ServiceContext<unknown>, 'bus' | 'storage'>, rig: Stoppable): void {
  const address = { rig: rig.status().rig };
  const inOrder = oneAtATime();
  let stops = 0;
  async function stop({ reason }: { reason: string }): Promise<RigStatus> {
    stops++;
    rig.stop(reason);
    await inOrder(() => storage.stops.put(address.rig, reason));
    return rig.status();
  }
  bus.serve(stopRig, address, stop, Infinity);
  bus.serve(stopEveryRig, address, stop, Infinity);
  // The broker may have gone away between a halt and the storing of its latch.
  bus.on('reconnect', () => {
    const store = async ({ state, detail = '' }: RigStatus) =>
      state === 'stopped' && storage.stops.put(address.rig, detail);
    inOrder(() => store(rig.status())).catch(() => undefined);
  });
  bus.serve(resetRig, address, async () => {
    const stopsBefore = stops;
    if (rig.status().state === 'stopped') {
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
