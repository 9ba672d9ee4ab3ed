import { availableParallelism } from 'node:os';
import type { z } from 'zod';
import { CommonSettings, numberSetting } from '../runtime/settings.ts';

export const SolverSettings = CommonSettings.extend({
  solverThreads: numberSetting(1, 256).int().default(availableParallelism()).describe('the most searches at once'),
});
export type SolverSettings = z.infer<typeof SolverSettings>;
