import { z } from 'zod';
import { CommonSettings, ListenHost, numberSetting, Port } from '../runtime/settings.ts';

export const GatewaySettings = CommonSettings.extend({
  host: ListenHost,
  port: Port.default(8080).describe("the console's port"),
  hostNames: z.string().default('').describe('names, separated by commas, by which browsers may reach the console'),
  liveFps: numberSetting(0.2, 30).default(12).describe('the most pictures a second in the live view'),
});
export type GatewaySettings = z.infer<typeof GatewaySettings>;
