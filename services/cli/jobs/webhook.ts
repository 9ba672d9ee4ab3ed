import { createInterface } from 'node:readline';
import { narrateWebhook } from '../../../contracts/lab/webhook-words.ts';
import { WebhookSettings, type WebhookState } from '../../../contracts/lab/webhook.ts';
import { validate } from '../../../contracts/messages/failure.ts';
import { removeWebhook, setWebhook, showWebhook, testWebhook } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { seal } from '../../../lib/bus/sealing.ts';
import { type LabOptions, withBus } from '../../../lib/terminal/connect.ts';
import { answer, tell } from '../../../lib/terminal/terminal.ts';

export type WebhookOptions = LabOptions & Partial<Omit<WebhookSettings, 'url'>>;

/** The address is no argument, which other users and the shell's history would see. */
async function askAddress(): Promise<string> {
  if (process.stdin.isTTY) tell("Paste the webhook's address, and press Enter.");
  for await (const line of createInterface({ input: process.stdin })) {
    process.stdin.destroy();
    return line.trim();
  }
  return '';
}

const ACTIONS = {
  show: (bus: Bus) => bus.call(showWebhook, {}, {}),
  async set(bus: Bus, { events, waitS }: WebhookOptions) {
    const settings = validate(WebhookSettings, { url: await askAddress(), events, waitS }, 'The webhook', 'bad-input');
    const { sealingKey } = await bus.call(showWebhook, {}, {});
    return bus.call(setWebhook, {}, { sealed: await seal(settings, sealingKey) });
  },
  test: (bus: Bus) => bus.call(testWebhook, {}, {}),
  remove: (bus: Bus) => bus.call(removeWebhook, {}, {}),
};
export type WebhookAction = keyof typeof ACTIONS;

export const manageWebhook = (action: WebhookAction, options: WebhookOptions): Promise<void> =>
  withBus(options, async (bus) => {
    const { webhook, last }: WebhookState = await ACTIONS[action](bus, options);
    if (action === 'test' && last?.trouble) process.exitCode = 1;
    answer(options, { webhook, last }, narrateWebhook({ webhook, last }));
  });
