// A browser lends its camera to a rig, one picture at a time.
import { z } from 'zod';

/** In base64, this still fits one message of NATS. */
export const MAX_OFFER_BYTES = 700_000;

export const Turn = z.object({
  turn: z
    .string()
    .max(64)
    .optional()
    .describe('From the reply to the last picture. It vouches that this one was taken after that reply.'),
});
export type Turn = z.infer<typeof Turn>;
