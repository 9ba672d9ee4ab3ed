import { z } from 'zod';
import { CommonJob } from '../jobs/job.ts';
import { Time } from '../messages/names.ts';

const Occasion = z.enum(['ended', 'paused', 'waiting']);
export type Occasion = z.infer<typeof Occasion>;
export const OCCASIONS = Occasion.options;

export const WebhookSettings = z.object({
  url: z
    .url({ protocol: /^https?$/, error: 'give an address that begins with http:// or https://' })
    .max(2000)
    .describe('It may hold a secret, and is never given out again.'),
  events: z.array(Occasion).min(1).max(3).default(OCCASIONS),
  waitS: z.int().min(0).max(3600).default(60).describe('How long a job waits for a person before that is told.'),
});
export type WebhookSettings = z.infer<typeof WebhookSettings>;

export const WebhookState = z.object({
  webhook: WebhookSettings.omit({ url: true })
    .extend({ host: z.string() })
    .optional()
    .describe('Absent if none is set.'),
  last: z
    .object({ time: Time, trouble: z.string().optional().describe('Absent if it arrived.') })
    .optional()
    .describe('The latest try to send a message.'),
});
export type WebhookState = z.infer<typeof WebhookState>;

export const WebhookMessage = CommonJob.pick({
  job: true,
  rig: true,
  game: true,
  owner: true,
  label: true,
  outcome: true,
})
  .partial()
  .extend({
    event: z.enum([...OCCASIONS, 'test']),
    time: Time,
    code: z.string().optional().describe('Of the reason for a pause or a bad end.'),
    detail: z.string().optional().describe('That reason, or what the job waits for.'),
  });
export type WebhookMessage = z.infer<typeof WebhookMessage>;
