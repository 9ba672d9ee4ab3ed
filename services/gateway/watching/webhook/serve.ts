import { WebhookSettings, WebhookState } from '../../../../contracts/lab/webhook.ts';
import { validate } from '../../../../contracts/messages/failure.ts';
import { removeWebhook, setWebhook, showWebhook, testWebhook } from '../../../../contracts/subjects/index.ts';
import type { Bus } from '../../../../lib/bus/bus.ts';
import { newUnsealer } from '../../../../lib/bus/sealing.ts';
import { replying } from '../../../../lib/http/routes.ts';
import type { App } from '../../../../lib/http/server.ts';
import type { Webhook } from './webhook.ts';

export function serveWebhook(webhook: Webhook, app: App, bus: Bus): void {
  const access = 'teacher';
  app.get('/api/webhook', replying(showWebhook.summary, WebhookState, { access }), () => webhook.state);
  app.post('/api/webhook', replying(setWebhook.summary, WebhookState, { access, body: WebhookSettings }), ({ body }) =>
    webhook.set(body),
  );
  app.post('/api/webhook/test', replying(testWebhook.summary, WebhookState, { access }), () => webhook.test());
  app.post('/api/webhook/remove', replying(removeWebhook.summary, WebhookState, { access }), () =>
    webhook.set(undefined),
  );

  // Few labs ever need the key, and its library is not loaded before that.
  let made: ReturnType<typeof newUnsealer> | undefined;
  const unsealer = () => (made ??= newUnsealer());
  bus.serve(showWebhook, {}, async () => ({ ...webhook.state, sealingKey: (await unsealer()).sealingKey }));
  bus.serve(setWebhook, {}, async ({ sealed }) =>
    webhook.set(validate(WebhookSettings, await (await unsealer()).unseal(sealed), 'The webhook', 'bad-input')),
  );
  bus.serve(testWebhook, {}, () => webhook.test());
  bus.serve(removeWebhook, {}, () => webhook.set(undefined));
}
