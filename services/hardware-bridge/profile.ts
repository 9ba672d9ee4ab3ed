import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Failure, messageOf, validate } from '../../contracts/failure.ts';
import { RigProfile } from '../../contracts/rig.ts';
import { shippedFile } from '../runtime/installation.ts';
import { decodeText } from '../runtime/text.ts';
import type { BridgeSettings } from './settings.ts';

type Choice = Pick<BridgeSettings, 'profile' | 'rig' | 'gantryAddress' | 'cameraUrl'>;

export function loadProfile({ profile: source, rig, gantryAddress, cameraUrl }: Choice): RigProfile {
  const profile = validate(RigProfile, readYaml(source), `The rig profile ${source}`, 'invalid-config');
  return {
    ...profile,
    name: rig ?? profile.name,
    gantry: { ...profile.gantry, address: gantryAddress ?? profile.gantry.address },
    camera: { ...profile.camera, url: cameraUrl ?? profile.camera.url },
  };
}

function readYaml(source: string): unknown {
  const shipped = readdirSync(shippedFile('infra', 'rigs')).map((file) => file.replace(/\.yaml$/, ''));
  try {
    const path = shipped.includes(source) ? shippedFile('infra', 'rigs', `${source}.yaml`) : source;
    return parse(decodeText(readFileSync(path)).replace(/\r\n?/g, '\n'));
  } catch (error) {
    const cause =
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? `there is no such file, and the shipped profiles are ${shipped.join(', ')}`
        : messageOf(error).replace(/:?\n.*/s, '');
    throw new Failure('invalid-config', `The rig profile ${source} cannot be read: ${cause}.`);
  }
}
