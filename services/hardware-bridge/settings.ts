import { z } from 'zod';
import { Name } from '../../contracts/names.ts';
import { CameraUrl, GantryAddress } from '../../contracts/rig.ts';
import { CommonSettings } from '../runtime/settings.ts';

export const BridgeSettings = CommonSettings.extend({
  profile: z
    .string()
    .default('simulator-still-bed')
    .describe('a rig profile: a YAML file, or the name of a shipped one'),
  rig: Name.optional().describe("replaces the profile's rig name"),
  gantryAddress: GantryAddress.optional().describe("replaces the profile's gantry address"),
  cameraUrl: CameraUrl.optional().describe("replaces the profile's snapshot URL"),
});
export type BridgeSettings = z.infer<typeof BridgeSettings>;
