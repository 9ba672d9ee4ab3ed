import type { View } from '../../../lib/terminal/facets.ts';
import { explain } from '../../../lib/terminal/remedies.ts';
import { readdirSync } from 'node:fs';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Firmware } from '../../../contracts/rig/devices.ts';
import { amended, type Measured } from '../../../contracts/rig/measured.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { hasGantry, type RigProfile } from '../../../contracts/rig/profile.ts';
import { gamesOn, type RigGeometry } from '../../../contracts/rig/rig.ts';
import { captureFrame, describeRig } from '../../../contracts/subjects/index.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { safeStateOf } from '../../../lib/machine/profile.ts';
import { terminalLog } from '../../../lib/terminal/connect.ts';
import { openCamera } from '../../hardware-bridge/cameras/camera.ts';
import { connectGantry } from '../../hardware-bridge/connect.ts';

/** A rig, examined through its bridge if it has one, and otherwise through its devices. Nothing moves. */
export interface Patient {
  geometry?: RigGeometry;
  games: string[];
  position: Partial<Pose>;
  clockErrorMs?: number;
  stoppedBecause?: string;
  /** Why the machine is not known to be at rest after that stop. */
  stopError?: string;
  firmware(): Promise<Firmware>;
  picture(): Promise<{ bytes: Buffer; stored?: View['stored'] }>;
}

export async function behindBridge(lab: Lab, rig: string): Promise<Patient> {
  const asked = Date.now();
  const { status, geometry, games, firmware, clock } = await lab.bus.call(describeRig, { rig }, {});
  return {
    geometry,
    games,
    position: status.position ?? {},
    clockErrorMs: clock ? Date.parse(clock) - (asked + Date.now()) / 2 : undefined,
    stoppedBecause: status.state === 'stopped' ? status.detail : status.pendingStop?.reason,
    stopError: status.pendingStop?.error && explain(status.pendingStop.error),
    firmware: () =>
      firmware
        ? Promise.resolve(firmware)
        : Promise.reject(
            new Failure(
              status.isInUse ? 'printer-in-use' : 'gantry-fault',
              status.state === 'offline' ? status.detail! : 'It is not connected.',
            ),
          ),
    async picture() {
      const { frame } = await lab.bus.call(captureFrame, { rig }, {});
      return { bytes: await lab.frame(frame.id), stored: { lab, rig, frame } };
    },
  };
}

export function onThisMachine(profile: RigProfile, measured: Measured): Patient {
  const geometry = hasGantry(profile) ? amended(profile, measured) : undefined;
  return {
    geometry,
    games: gamesOn(geometry),
    position: {},
    async firmware() {
      if (!hasGantry(profile)) throw new Failure('gantry-fault', 'A manual rig has none.');
      const gantry = await connectGantry(profile.gantry, { log: terminalLog, safeState: safeStateOf(profile) });
      await gantry.close();
      return gantry.firmware;
    },
    async picture() {
      const camera = openCamera(profile.camera);
      return { bytes: await camera.capture().finally(() => camera.close()) };
    },
  };
}

/** By their names, because the serial library's own list needs udev, which containers lack. */
export function devicesHere(): string[] {
  try {
    const names = readdirSync('/dev').filter((name) =>
      /^(tty(USB|ACM|AMA)\d|cu\.(usb|wch)|video\d|gpiochip\d)/.test(name),
    );
    return names.map((name) => `/dev/${name}`);
  } catch {
    return [];
  }
}
