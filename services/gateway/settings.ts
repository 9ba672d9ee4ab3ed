import { z } from 'zod';
import { fieldsOfGames } from '../../contracts/games/installed.ts';
import { CommonSettings, ListenHost, numberSetting, Port } from '../../lib/service/settings.ts';

const OwnSettings = CommonSettings.extend({
  host: ListenHost.describe('the address to listen on; any but loopback needs the token'),
  publishedOn: z.string().optional().describe("in a container, the host's address that leads to the console"),
  port: Port.default(8080).describe("the console's port"),
  hostNames: z.string().default('').describe('names, separated by commas, by which browsers may reach the console'),
  tls: z
    .string()
    .default('off')
    .describe('encrypts the console and the bus: on, or a folder with cert.pem and key.pem'),
  tlsDir: z.string().optional().describe('in a container, where that folder is'),
  liveFps: numberSetting(0.2, 30).default(12).describe('the most pictures a second in the live view'),
  logDir: z.string().optional().describe('where the daily log files go; "up" keeps them in logs/ of its data folder'),
  logDays: numberSetting(1, 3650).int().default(30).describe('how many days of log files are kept'),
  logMb: numberSetting(1, 100_000).default(100).describe('the most that the log files take together'),
});

/** With those that the games add, which cannot replace any. The games must be loaded before this file is. */
export const GatewaySettings: typeof OwnSettings = OwnSettings.extend({
  ...fieldsOfGames('gateway'),
  ...OwnSettings.shape,
});
export type GatewaySettings = z.infer<typeof GatewaySettings>;
