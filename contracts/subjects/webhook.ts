import { z } from 'zod';
import { WebhookState } from '../lab/webhook.ts';
import type { Call } from '../messages/contract.ts';
import { Nothing } from './parts.ts';

export const showWebhook = {
  subject: 'tablehand.rpc.gateway.webhook.show',
  access: 'teacher',
  summary: "The webhook's host, and how its latest message fared.",
  request: Nothing,
  reply: WebhookState.extend({
    sealingKey: z.record(z.string(), z.string()).describe('A public JWK, which lasts until the gateway ends.'),
  }),
  deadlineMs: 5000,
} as const satisfies Call;

export const setWebhook = {
  subject: 'tablehand.rpc.gateway.webhook.set',
  access: 'teacher',
  summary: 'Sets the address that is told of jobs that end, pause or wait.',
  request: z.object({
    sealed: z.string().max(20_000).describe("The route's body, as a compact JWE (ECDH-ES, A256GCM) for the gateway."),
  }),
  reply: WebhookState,
  deadlineMs: 5000,
} as const satisfies Call;

export const testWebhook = {
  subject: 'tablehand.rpc.gateway.webhook.test',
  access: 'teacher',
  summary: 'Sends the webhook a message now, and says how it fared.',
  request: Nothing,
  reply: WebhookState,
  deadlineMs: 15_000,
} as const satisfies Call;

export const removeWebhook = {
  subject: 'tablehand.rpc.gateway.webhook.remove',
  access: 'teacher',
  summary: "Forgets the webhook's address.",
  request: Nothing,
  reply: WebhookState,
  deadlineMs: 5000,
} as const satisfies Call;
