import { z } from 'zod';
import { ProfileChoice } from '../../lib/machine/profile-choice.ts';
import { CommonSettings } from '../../lib/service/settings.ts';

export const BridgeSettings = CommonSettings.extend({
  ...ProfileChoice.shape,
  whenTaken: z.enum(['refuse', 'wait']).default('refuse').describe('what to do if the rig has a bridge already'),
  rigsDir: z
    .string()
    .optional()
    .describe('where "connect" keeps its profiles; a bridge ends with status 75 to swap, and must be started again'),
  devicesDir: z.string().default('/dev').describe("in a container, where the host's /dev is mounted"),
  hostAlias: z.string().optional().describe("in a container, the name that stands for the host's localhost"),
});
export type BridgeSettings = z.infer<typeof BridgeSettings>;
