import { z } from 'zod';
import { CommonSettings, ListenHost, numberSetting, Port } from '../../lib/service/settings.ts';

export const DEFAULT_GUEST_PORT = 8090;

export const GatewaySettings = CommonSettings.extend({
  host: ListenHost.describe('the address to listen on; any but loopback needs the token'),
  publishedOn: z.string().optional().describe("in a container, the host's address that leads to the console"),
  port: Port.default(8080).describe("the console's port"),
  hostNames: z.string().default('').describe('names, separated by commas, by which browsers may reach the console'),
  liveFps: numberSetting(0.2, 30).default(12).describe('the most pictures a second in the live view'),
  guestHost: ListenHost.describe('the address to listen on for guests, who can only play or watch a game by its link'),
  guestPort: Port.optional().describe(
    `the guests' port; ${DEFAULT_GUEST_PORT} by default, or another if that is taken`,
  ),
  guestUrl: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('how guests reach that port, if through a tunnel or a proxy'),
  logDir: z.string().optional().describe('where the daily log files go; "up" keeps them in logs/ of its data folder'),
  logDays: numberSetting(1, 3650).int().default(30).describe('how many days of log files are kept'),
  logMb: numberSetting(1, 100_000).default(100).describe('the most that the log files take together'),
});
export type GatewaySettings = z.infer<typeof GatewaySettings>;
