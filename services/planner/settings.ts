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
  jobLimitS: numberSetting(1, 86_400)
    .int()
    .default(900)
    .describe('how long a queued job, or any job of a student, may keep a rig that the lab shares'),
  queuePatienceS: numberSetting(1, 86_400)
    .int()
    .default(120)
    .describe('how long a queue waits for a table to be laid, or for a paused job to go on'),
});
export type PlannerSettings = z.infer<typeof PlannerSettings>;
