import type { Fault } from '../../contracts/lab/health.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { amended } from '../../contracts/rig/measured.ts';
import { geometryOf, hasGantry, type MachineProfile } from '../../contracts/rig/profile.ts';
import { gamesOn, noGantry, type RigDescription, type RigStatus } from '../../contracts/rig/rig.ts';
import {
  buttonPressed,
  captureFrame,
  describeRig,
  liveView,
  moveRig,
  offerPicture,
  rigChanged,
} from '../../contracts/subjects/index.ts';
import { safeStateOf } from '../../lib/machine/profile.ts';
import { whyNoTaps } from '../../lib/machine/tap.ts';
import type { AnnouncedContext } from '../../lib/service/service.ts';
import { storeFrame } from '../../lib/storage/frames.ts';
import { bridgeLease, holdLease, type Lease } from '../../lib/storage/lease.ts';
import { loadMeasured } from '../../lib/storage/measured.ts';
import { openCamera } from './cameras/camera.ts';
import { connectGantry } from './connect.ts';
import { profileInUse, serveConnecting } from './connecting/serve.ts';
import { Latch } from './latch.ts';
import { Rig } from './rig.ts';
import { refuseSecondBridge } from './second-bridge.ts';
import { serveMotion } from './serve-motion.ts';
import { serveStop, storedStop } from './serve-stop.ts';
import type { BridgeSettings } from './settings.ts';

type Context = AnnouncedContext<BridgeSettings>;
type Describe = () => Promise<Omit<RigDescription, 'clock'>>;

export const prepare = (settings: BridgeSettings) => ({ rig: profileInUse(settings).profile.name });

export async function start(context: Context): Promise<void> {
  const { bus, storage, settings, log } = context;
  const { profile, passedOver } = profileInUse(settings);
  if (passedOver) log.error(`${passedOver} Rig ${profile.name} is used instead.`);
  const address = { rig: profile.name };

  if (settings.whenTaken === 'refuse') await refuseSecondBridge(storage, profile.name);
  const lease = await holdLease(context, bridgeLease(profile.name));
  const stoppedBecause = await storedStop(storage, profile.name);
  const describe = hasGantry(profile)
    ? serveMachine(context, profile, lease, stoppedBecause)
    : servePerson(context, profile.name, stoppedBecause);
  bus.serve(describeRig, address, async () => ({
    ...(await describe()),
    camera: profile.camera.driver,
    clock: new Date().toISOString(),
  }));

  serveConnecting(context, profile, async () => (await describe()).status);

  const camera = openCamera(profile.camera, context.signal);
  watchPart(context, 'camera', profile.name, () => camera.whyDead());
  context.onShutdown(() => camera.close());
  bus.serve(captureFrame, address, async () => ({ frame: await storeFrame(storage, await camera.capture()) }));
  bus.serve(liveView, address, async ({ quick }) => ({ jpegBase64: (await camera.preview(quick)).toString('base64') }));
  bus.serve(offerPicture, address, ({ jpegBase64, turn }) => ({
    turn: camera.offer(Buffer.from(jpegBase64, 'base64'), turn),
  }));
}

function serveMachine(context: Context, profile: MachineProfile, lease: Lease, stoppedBecause?: string): Describe {
  const { bus, storage, log, signal } = context;
  const address = { rig: profile.name };
  const rig = new Rig(profile, stoppedBecause, (status) => announce(context, status));

  const halt = (why: string) => rig.interrupt(new Failure('interrupted', `The bridge halted the rig: ${why}.`));
  lease.whileLapsed(() => halt('its lease lapsed'));
  bus.on('disconnect', () => halt('it lost the bus'));
  signal.addEventListener('abort', () => halt('it is shutting down'));

  const options = { log, safeState: safeStateOf(profile), onButton: () => bus.publish(buttonPressed, address, {}) };
  const connection = rig.keepConnected((more) => connectGantry(profile.gantry, { ...options, ...more }), signal);
  context.onShutdown(() => connection);
  context.addHealthCheck(() => rig.offlineBecause);
  watchPart(context, 'gantry', profile.name, () => rig.whyDead());

  const limits = async () => amended(profile, await loadMeasured(storage, profile.name));
  serveMotion(context, { rig, address, lease, limits });
  serveStop(context, rig);
  return async () => ({
    geometry: geometryOf(await limits()),
    status: rig.status(),
    games: gamesOn(profile),
    firmware: rig.firmware,
    cannotTap: whyNoTaps(profile, rig.zLimits),
  });
}

function servePerson(context: Context, name: string, stoppedBecause?: string): Describe {
  const rig = new Latch(name, stoppedBecause, (status) => announce(context, status));
  serveStop(context, rig);
  context.bus.serve(moveRig, { rig: name }, () => Promise.reject(noGantry(name)));
  return () => Promise.resolve({ status: rig.status(), games: gamesOn(undefined) });
}

function watchPart(context: Context, part: Fault['part'], rig: string, whyDead: () => string | undefined): void {
  context.addFaultCheck(() => {
    const message = whyDead();
    return message ? [{ part, rig, message }] : [];
  });
}

function announce({ bus, log, signal }: Context, status: RigStatus): void {
  const { rig, state, pendingStop, detail = pendingStop?.reason } = status;
  const standing = pendingStop ? 'told to stop, and not known to be at rest' : state;
  log[state !== 'idle' && !signal.aborted ? 'warning' : 'info'](`The rig is ${standing}.`, {
    rig,
    detail: pendingStop?.error?.message ?? detail,
  });
  bus.publish(rigChanged, { rig }, status);
}
