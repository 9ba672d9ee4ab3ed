import { z } from 'zod';
import { Name } from '../../contracts/messages/names.ts';
import { CameraUrl } from '../../contracts/rig/cameras.ts';
import { GantryAddress } from '../../contracts/rig/devices.ts';

/** All that it takes to name a profile, for the bridge and the commands that read one. */
export const ProfileChoice = z.object({
  profile: z
    .string()
    .default('simulator-still-bed')
    .describe('a rig profile: a YAML file, or the name of a shipped one'),
  rig: Name.optional().describe("replaces the profile's rig name"),
  gantryAddress: GantryAddress.optional().describe("replaces the profile's gantry address"),
  cameraUrl: CameraUrl.optional().describe("replaces the profile's camera with this snapshot or stream URL"),
});
export type ProfileChoice = z.infer<typeof ProfileChoice>;
