import { Failure, problemOf } from '../../contracts/failure.ts';
import type { MotionReport } from '../../contracts/motion.ts';
import {
  captureFrame,
  describeRig,
  liveView,
  motionEnded,
  moveRig,
  resetRig,
  rigChanged,
  stopRig,
} from '../../contracts/subjects.ts';
import { storeFrame } from '../runtime/frames.ts';
import { bridgeLease, holdLease, type Lease, PLANNER_LEASE, readLease } from '../runtime/lease.ts';
import type { ServiceContext } from '../runtime/service.ts';
import { oneAtATime } from '../runtime/waiting.ts';
import { Admission } from './admission.ts';
import { snapshotCamera } from './camera.ts';
import { connectGantry } from './connect.ts';
import { loadProfile } from './profile.ts';
import { Rig } from './rig.ts';
import type { BridgeSettings } from './settings.ts';

type Context = ServiceContext<BridgeSettings>;

export const prepare = (settings: BridgeSettings) => ({ rig: loadProfile(settings).name });

export async function start(context: Context): Promise<void> {
  const { bus, storage, log, signal } = context;
  const profile = loadProfile(context.settings);
  const address = { rig: profile.name };

  const lease = await holdLease(context, bridgeLease(profile.name));
  const latch = await storage.stops.get(profile.name);
  const rig = new Rig(profile, latch?.operation === 'PUT' ? latch.string() : undefined, (status) => {
    const isAlarming = status.state !== 'idle' && !signal.aborted;
    log[isAlarming ? 'warning' : 'info'](`The rig is ${status.state}.`, { ...address, detail: status.detail });
    bus.publish(rigChanged, address, status);
  });

  const halt = (why: string) => rig.interrupt(new Failure('interrupted', `The bridge halted the rig: ${why}.`));
  lease.whileLapsed(() => halt('its lease lapsed'));
  bus.on('disconnect', () => halt('it lost the bus'));
  signal.addEventListener('abort', () => halt('it is shutting down'));

  const connection = rig.keepConnected(() => connectGantry(profile.gantry, { log }), signal);
  context.onShutdown(() => connection);
  context.addHealthCheck(() => rig.offlineBecause);

  serveMotion(context, rig, address, lease);
  serveStop(context, rig, address);
  bus.serve(describeRig, address, () => ({ status: rig.status(), geometry: profile }));

  const camera = snapshotCamera(profile.camera);
  bus.serve(captureFrame, address, async () => ({ frame: await storeFrame(storage, await camera.capture()) }));
  bus.serve(liveView, address, async () => ({ jpegBase64: (await camera.preview()).toString('base64') }));
}

function serveMotion({ bus, storage }: Context, rig: Rig, address: { rig: string }, lease: Lease): void {
  const admission = new Admission(async () => (await readLease(storage.leases, PLANNER_LEASE))?.since);
  bus.serve(moveRig, address, async (motion, { envelope }) => {
    const started = performance.now();
    const report = (result: Pick<MotionReport, 'pose' | 'error'>) => {
      const { id, purpose, steps } = motion;
      const message = { id, purpose, steps, ms: Math.round(performance.now() - started), ...result };
      bus.publish(motionEnded, { ...address, job: envelope.job }, message);
      return message;
    };
    try {
      admission.register(motion);
      const pose = await rig.move(motion.steps, async () => {
        await admission.confirm(motion);
        lease.require();
      });
      return report({ pose });
    } catch (error) {
      report({ error: problemOf(error) });
      throw error;
    }
  });
}

/** The latch is stored, so that a stop outlasts a restart. */
function serveStop({ bus, storage }: Context, rig: Rig, address: { rig: string }): void {
  const inOrder = oneAtATime();
  let stops = 0;
  bus.serve(stopRig, address, async ({ reason }) => {
    stops++;
    rig.stop(reason);
    await inOrder(() => storage.stops.put(address.rig, reason));
    return rig.status();
  });
  bus.serve(resetRig, address, async () => {
    const stopsBefore = stops;
    await inOrder(() => storage.stops.delete(address.rig));
    // A stop that arrived meanwhile is the later word.
    if (stops === stopsBefore) rig.reset();
    return rig.status();
  });
}
