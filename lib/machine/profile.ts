import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { parse } from 'yaml';
import { pluginOf } from '../../contracts/games/installed.ts';
import { Failure, messageOf, validate } from '../../contracts/messages/failure.ts';
import { refuseLaterVersion } from '../../contracts/messages/versions.ts';
import { cameraAt } from '../../contracts/rig/cameras.ts';
import { NOTHING_MEASURED, amended } from '../../contracts/rig/measured.ts';
import {
  hasGantry,
  MachineProfile,
  ManualProfile,
  PROFILE_VERSION,
  type RigProfile,
} from '../../contracts/rig/profile.ts';
import { shippedFile } from '../system/installation.ts';
import { decodeText } from '../system/text.ts';
import type { ProfileChoice } from './profile-choice.ts';

const MAX_PROFILE_KB = 64;

const COMMENTS = /(?<=^|[ \t])#.*/gm;
const QUOTED = /"[^"\n]*"|'[^'\n]*'/g;
const ODD_SPACE = /(?! )[\p{Zs}\u200b\ufeff]/u;

export function loadProfile({ profile: source, rig, gantryAddress, cameraUrl }: ProfileChoice): RigProfile {
  const profile = parseProfile(readText(source), source);
  profile.name = rig ?? profile.name;
  if (cameraUrl) {
    const [was, camera] = [profile.camera, cameraAt(cameraUrl)];
    // The profile's lag was not measured on a camera that buffers as RTSP does.
    profile.camera = 'lagMs' in was && camera.driver !== 'rtsp' ? cameraAt(cameraUrl, was.lagMs) : camera;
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

const unreadable = (source: string, cause: string) =>
  new Failure('invalid-config', `The rig profile ${source} cannot be read: ${cause}.`);

function parseProfile(text: string, source: string): RigProfile {
  const what = `The rig profile ${source}`;
  if (text.replace(COMMENTS, '').trim() === '') {
    throw unreadable(source, text.trim() === '' ? 'it is empty' : 'it is empty but for comments');
  }
  try {
    const yaml: unknown = parse(text, { logLevel: 'error' });
    if (shippedProfiles().includes(source)) dropMissingGames(yaml as MachineProfile);
    refuseLaterVersion(yaml, PROFILE_VERSION, what, 'invalid-config');
    const isManual = (yaml as Partial<ManualProfile> | null)?.gantry?.driver === 'manual';
    return validate(isManual ? ManualProfile : MachineProfile, yaml, what, 'invalid-config');
  } catch (error) {
    const pasted = pastedSpaceIn(text);
    if (!pasted && error instanceof Failure) throw error;
    throw unreadable(source, pasted ?? messageOf(error).replace(/:?\n.*/s, ''));
  }
}

/** In a person's own profile, the name of a game that the lab lacks may be a slip, and is refused. */
function dropMissingGames({ forGames = {} }: MachineProfile): void {
  for (const game of Object.keys(forGames)) if (!pluginOf(game)) delete forGames[game];
}

const shippedProfiles = () => readdirSync(shippedFile('infra', 'rigs')).map((file) => file.replace(/\.yaml$/, ''));

/** YAML takes such a space for a letter, so its own complaint is about keys that look right. */
function pastedSpaceIn(text: string): string | undefined {
  for (const [index, line] of text.replace(COMMENTS, '').replace(QUOTED, '').split('\n').entries()) {
    const [space] = ODD_SPACE.exec(line) ?? [];
    if (!space) continue;
    const code = space.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    const kind = '\u00a0\u202f'.includes(space) ? 'a no-break space' : 'an unusual space';
    return `line ${index + 1} has ${kind} (U+${code}), as text from a web page often does; use ordinary spaces`;
  }
  return undefined;
}

function readText(source: string): string {
  const shipped = shippedProfiles();
  try {
    const path = shipped.includes(source) ? shippedFile('infra', 'rigs', `${source}.yaml`) : source;
    return decodeText(readShortFile(path)).replace(/\r\n?/g, '\n');
  } catch (error) {
    const cause =
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? `there is no such file, and the shipped profiles are ${shipped.join(', ')}`
        : messageOf(error);
    throw unreadable(source, cause);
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
