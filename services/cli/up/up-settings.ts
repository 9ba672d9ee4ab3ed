import { z } from 'zod';
import { GatewaySettings } from '../../gateway/settings.ts';
import { Port } from '../../../lib/service/settings.ts';
import { allSimulatorSettings } from '../../../lib/simulation/settings.ts';
import { BridgeSettings } from '../../hardware-bridge/settings.ts';
import { PlannerSettings } from '../../planner/settings.ts';
import { SolverSettings } from '../../solver/settings.ts';

/** The settings of every service, less those that `up` works out itself. */
export const UpSettings = z
  .object({
    natsPort: Port.min(1).default(4222).describe('the port of the NATS server that is started'),
    natsHost: z
      .enum(['127.0.0.1', '0.0.0.0'])
      .default('127.0.0.1')
      .describe('where that server listens; 0.0.0.0 lets other machines in, with a password'),
    natsAnonymous: z
      .enum(['local', 'operator', 'monitor', 'none'])
      .optional()
      .describe('whom a client with no password counts as; local on loopback, and otherwise none'),
    dataDir: z
      .string()
      .optional()
      .describe('where jobs, frames, logs and secrets are kept; ~/.local/share/tablehand by default'),
    ...PlannerSettings.omit({ dataDir: true }).shape,
    ...GatewaySettings.shape,
    ...SolverSettings.shape,
    ...allSimulatorSettings().shape,
    ...BridgeSettings.shape,
    profile: z.string().optional().describe("a rig profile, in place of the simulator's"),
  })
  .omit({
    natsUrl: true,
    healthPort: true,
    publishedOn: true,
    tlsDir: true,
    rigsDir: true,
    devicesDir: true,
    hostAlias: true,
  });
export type UpSettings = z.infer<typeof UpSettings>;
