import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { parse } from 'yaml';
import { Failure, messageOf, validate } from '../../contracts/failure.ts';
import { NOTHING_MEASURED, amended } from '../../contracts/measured.ts';
import { hasGantry, MachineProfile, ManualProfile, PROFILE_VERSION, type RigProfile } from '../../contracts/profile.ts';
import { refuseLaterVersion } from '../../contracts/versions.ts';
import { shippedFile } from '../runtime/installation.ts';
import { decodeText } from '../runtime/text.ts';
import type { ProfileChoice } from './settings.ts';

/** Covers the frame buffer of a webcam server whose lag is not known. */
const ASSUMED_LAG_MS = 500;
const MAX_PROFILE_KB = 64;

export function loadProfile({ profile: source, rig, gantryAddress, cameraUrl }: ProfileChoice): RigProfile {
  const yaml = readYaml(source);
  refuseLaterVersion(yaml, PROFILE_VERSION, `The rig profile ${source}`, 'invalid-config');
  const isManual = (yaml as Partial<ManualProfile> | null)?.gantry?.driver === 'manual';
  const profile = validate(
    isManual ? ManualProfile : MachineProfile,
    yaml,
    `The rig profile ${source}`,
    'invalid-config',
  );
  profile.name = rig ?? profile.name;
  if (cameraUrl) {
    const lagMs = 'lagMs' in profile.camera ? profile.camera.lagMs : ASSUMED_LAG_MS;
    profile.camera = { driver: 'snapshot', url: cameraUrl, lagMs };
  }
  if (gantryAddress && 'address' in profile.gantry) profile.gantry.address = gantryAddress;
  return profile;
}

/** For the commands that need a machine. */
export function loadMachineProfile(choice: ProfileChoice, measured = NOTHING_MEASURED): MachineProfile {
  const profile = loadProfile(choice);
  if (hasGantry(profile)) return amended(profile, measured);
  throw new Failure('invalid-config', `The rig profile ${choice.profile} is a manual one, with no gantry.`);
}

function readYaml(source: string): unknown {
  const shipped = readdirSync(shippedFile('infra', 'rigs')).map((file) => file.replace(/\.yaml$/, ''));
  try {
    const path = shipped.includes(source) ? shippedFile('infra', 'rigs', `${source}.yaml`) : source;
    return parse(decodeText(readShortFile(path)).replace(/\r\n?/g, '\n'), { logLevel: 'error' });
  } catch (error) {
    const cause =
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? `there is no such file, and the shipped profiles are ${shipped.join(', ')}`
        : messageOf(error).replace(/:?\n.*/s, '');
    throw new Failure('invalid-config', `The rig profile ${source} cannot be read: ${cause}.`);
  }
}

/** The path may be a device's, given by mistake, so its stated size tells nothing. */
function readShortFile(path: string): Buffer {
  const bytes = Buffer.alloc(MAX_PROFILE_KB * 1000 + 1);
  const file = openSync(path, 'r');
  try {
    for (let size = 0; size < bytes.length;) {
      const more = readSync(file, bytes, size, bytes.length - size, null);
      if (more === 0) return bytes.subarray(0, size);
      size += more;
    }
    throw new Error(`it is larger than ${MAX_PROFILE_KB} KB`);
  } finally {
    closeSync(file);
  }
}

/** A gripper keeps its grip: letting go could drop something. */
export function safeStateOf({ tool, forGames = {} }: MachineProfile) {
  const tools = [tool, ...Object.values(forGames).map((setup) => setup.tool)];
  return tools.find((each) => each.type === 'suction')?.off;
}
