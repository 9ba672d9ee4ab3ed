// A browser lends its camera to a rig, one picture at a time.
// The console loads this file. Schemas are marked as pure, so that its build drops them, and zod with them.
import { z } from 'zod';

/** In base64, this still fits one message of NATS. */
export const MAX_OFFER_BYTES = 700_000;

export const Turn = /* @__PURE__ */ z.object({
  turn: /* @__PURE__ */ z
    .string()
    .max(64)
    .optional()
    .describe('From the reply to the last picture. It vouches that this one was taken after that reply.'),
});
export type Turn = z.infer<typeof Turn>;
