import { z } from 'zod';
import { ProfileChoice } from '../../lib/machine/profile-choice.ts';
import { CommonSettings } from '../../lib/service/settings.ts';

export const BridgeSettings = CommonSettings.extend({
  ...ProfileChoice.shape,
  whenTaken: z.enum(['refuse', 'wait']).default('refuse').describe('what to do if the rig has a bridge already'),
});
export type BridgeSettings = z.infer<typeof BridgeSettings>;
