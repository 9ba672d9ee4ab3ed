import { z } from 'zod';
import { CommonSettings, ListenHost, Port } from '../runtime/settings.ts';

export const GatewaySettings = CommonSettings.extend({
  host: ListenHost,
  port: Port.default(8080).describe("the console's port"),
  hostNames: z.string().default('').describe('names, separated by commas, by which browsers may reach the console'),
});
export type GatewaySettings = z.infer<typeof GatewaySettings>;
