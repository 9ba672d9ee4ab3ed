import { z } from 'zod';
import { CommonSettings, numberSetting } from '../../lib/service/settings.ts';

export const PlannerSettings = CommonSettings.extend({
  dataDir: z
    .string()
    .optional()
    .describe('a folder on the disk where NATS keeps the jobs; for NATS on this machine, that of "tablehand up"'),
  diskReserveMb: numberSetting(0, 1e9)
    .default(500)
    .describe('no job begins with less free on that disk; warnings start at four times as much'),
});
export type PlannerSettings = z.infer<typeof PlannerSettings>;
