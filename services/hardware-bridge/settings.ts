import { z } from 'zod';
import { Name } from '../../contracts/messages/names.ts';
import { CameraUrl, GantryAddress } from '../../contracts/rig/devices.ts';
import { CommonSettings } from '../../lib/service/settings.ts';

export const BridgeSettings = CommonSettings.extend({
  profile: z
    .string()
    .default('simulator-still-bed')
    .describe('a rig profile: a YAML file, or the name of a shipped one'),
  rig: Name.optional().describe("replaces the profile's rig name"),
  gantryAddress: GantryAddress.optional().describe("replaces the profile's gantry address"),
  cameraUrl: CameraUrl.optional().describe("replaces the profile's camera with this snapshot or stream URL"),
  whenTaken: z.enum(['refuse', 'wait']).default('refuse').describe('what to do if the rig has a bridge already'),
});
export type BridgeSettings = z.infer<typeof BridgeSettings>;

/** All that it takes to name a profile, for the commands that read one. */
export const ProfileChoice = BridgeSettings.pick({ profile: true, rig: true, gantryAddress: true, cameraUrl: true });
export type ProfileChoice = z.infer<typeof ProfileChoice>;
