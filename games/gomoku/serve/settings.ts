import { z } from 'zod';
import { ListenHost, Port } from '../../../lib/service/settings.ts';

export const DEFAULT_GUEST_PORT = 8090;

export const GuestSettings = z.object({
  guestHost: ListenHost.describe('the address to listen on for guests, who can only play or watch a game by its link'),
  guestPort: Port.optional().describe(
    `the guests' port; ${DEFAULT_GUEST_PORT} by default, or another if that is taken`,
  ),
  guestUrl: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('how guests reach that port, if through a tunnel or a proxy'),
});
export type GuestSettings = z.infer<typeof GuestSettings>;
