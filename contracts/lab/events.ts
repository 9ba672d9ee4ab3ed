import { z } from 'zod';
import { Told } from '../games/listing.ts';
import { Envelope } from '../messages/envelope.ts';

/** One message of the WebSocket at `/api/events`. */
export const BusEvent = Envelope.pick({ time: true, from: true, rig: true, job: true, data: true }).extend({
  subject: z.string(),
  ...Told.shape,
});
export type BusEvent = z.infer<typeof BusEvent>;
