import type { z } from 'zod';
import type { ServiceName } from '../../../contracts/messages/names.ts';
import { GatewaySettings } from '../../gateway/settings.ts';
import type { Service } from '../../../lib/service/service.ts';
import { CommonSettings, readSettings } from '../../../lib/service/settings.ts';
import { allSimulatorSettings } from '../../../lib/simulation/settings.ts';
import { returnFreedMemoryWhileIdle } from '../../../lib/system/memory.ts';
import { BridgeSettings } from '../../hardware-bridge/settings.ts';
import { PlannerSettings } from '../../planner/settings.ts';
import { SolverSettings } from '../../solver/settings.ts';

function entry<Settings extends CommonSettings>(
  summary: string,
  settings: z.ZodObject & z.ZodType<Settings>,
  load: () => Promise<Service<Settings>>,
) {
  async function run(name: ServiceName, flags: Record<string, unknown>): Promise<number> {
    const values = readSettings(settings, flags) as Settings;
    const { runService } = await import('../../../lib/service/service.ts');
    returnFreedMemoryWhileIdle();
    return runService(name, await load(), values);
  }
  return { summary, settings, run };
}

export const CATALOGUE = {
  vision: entry('turn frames into scenes', CommonSettings, () => import('../../vision/service.ts')),
  solver: entry('turn scenes into decisions', SolverSettings, () => import('../../solver/service.ts')),
  planner: entry('run jobs', PlannerSettings, () => import('../../planner/service.ts')),
  'hardware-bridge': entry("drive one rig's devices", BridgeSettings, () => import('../../hardware-bridge/service.ts')),
  simulator: entry(
    'be a machine, a webcam and a table',
    allSimulatorSettings(),
    () => import('../../simulator/service.ts'),
  ),
  gateway: entry('serve the console and the REST API', GatewaySettings, () => import('../../gateway/service.ts')),
} satisfies Record<ServiceName, unknown>;
