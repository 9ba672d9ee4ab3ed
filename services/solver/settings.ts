import { availableParallelism } from 'node:os';
import type { z } from 'zod';
import { CommonSettings, numberSetting } from '../../lib/service/settings.ts';

export const SolverSettings = CommonSettings.extend({
  solverThreads: numberSetting(1, 256)
    .int()
    .default(availableParallelism())
    .describe('the most searches at once for rigs, and as many for others'),
  ponderMs: numberSetting(0, 600_000)
    .int()
    .default(20_000)
    .describe("the longest that a game thinks on the opponent's time"),
});
export type SolverSettings = z.infer<typeof SolverSettings>;
