// The console loads this file, so it imports no schema.
import type { Occasion, WebhookState } from './webhook.ts';

export const OCCASION_WORDS: Record<Occasion, string> = { ended: 'ends', paused: 'pauses', waiting: 'waits' };

export function narrateWebhook({ webhook, last }: WebhookState): string {
  if (!webhook) return 'No webhook is set.';
  const when = new Intl.ListFormat('en', { type: 'disjunction' }).format(
    webhook.events.map((one) => OCCASION_WORDS[one]),
  );
  const latest = last ? (last.trouble ?? 'The last message arrived.') : 'Nothing has been sent yet.';
  return `${webhook.host} is told when a job ${when}. ${latest}`;
}
