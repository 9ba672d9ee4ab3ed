import { Failure, problemOf } from '../../contracts/messages/failure.ts';
import type { MotionReport } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import { setUpFor } from '../../contracts/rig/rig.ts';
import { motionEnded, moveRig } from '../../contracts/subjects/index.ts';
import type { ServiceContext } from '../../lib/service/service.ts';
import { type Lease, PLANNER_LEASE, readLease, untilSilent } from '../../lib/storage/lease.ts';
import { Admission } from './admission.ts';
import type { Rig } from './rig.ts';
import { storedStop } from './serve-stop.ts';

interface Served {
  rig: Rig;
  address: { rig: string };
  lease: Lease;
  limits: () => Promise<MachineProfile>;
}

export function serveMotion({ bus, storage }: ServiceContext<unknown>, { rig, address, lease, limits }: Served): void {
  const admission = new Admission(async () => (await readLease(storage.leases, PLANNER_LEASE))?.since);
  /** Watches the planner, during a motion and for as long as a pump runs. */
  let vigil: AbortController | undefined;
  bus.serve(moveRig, address, async (motion, { envelope }) => {
    const started = performance.now();
    const report = (result: Omit<MotionReport, 'id' | 'purpose' | 'steps' | 'ms'>) => {
      const { id, purpose, steps } = motion;
      const message = { id, purpose, steps, ms: Math.round(performance.now() - started), ...result };
      bus.publish(motionEnded, { ...address, job: envelope.job }, message);
      return message;
    };
    const underWay = new AbortController();
    async function admit() {
      const [inForce, stoppedBecause] = await Promise.all([
        limits(),
        storedStop(storage, address.rig),
        admission.confirm(motion),
      ]);
      lease.require();
      // A stop that this bridge did not hear is left in storage.
      if (stoppedBecause !== undefined) rig.stop(stoppedBecause);
      vigil?.abort();
      vigil = underWay;
      untilSilent(storage.leases, PLANNER_LEASE, underWay.signal).then(
        () => rig.interrupt(new Failure('interrupted', 'The bridge halted the rig: the planner went silent.')),
        () => undefined, // The rig is at rest, or the bus is lost, which halts it too.
      );
      return setUpFor(inForce, motion.game);
    }
    try {
      admission.register(motion);
      return report(await rig.move(motion, admit));
    } catch (error) {
      report({ error: problemOf(error) });
      throw error;
    } finally {
      if (!rig.isPumping) underWay.abort();
    }
  });
}
