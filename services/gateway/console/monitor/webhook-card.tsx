import { useState } from 'preact/hooks';
import { narrateWebhook, OCCASION_WORDS } from '../../../../contracts/lab/webhook-words.ts';
import type { Occasion, WebhookState } from '../../../../contracts/lab/webhook.ts';
import { Form, Input } from '../../../../lib/console/fields.tsx';
import { useAsked, useLoaded, useTicks } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { Card, Notice, Trouble } from '../../../../lib/console/parts.tsx';

const OCCASIONS = Object.keys(OCCASION_WORDS) as Occasion[];

function AddressForm({ isBusy, onSubmit }: { isBusy?: boolean; onSubmit: (body: object) => void }) {
  const [url, setUrl] = useState('');
  const [events, setEvents] = useState(OCCASIONS);
  const toggle = (one: Occasion) => setEvents(OCCASIONS.filter((each) => events.includes(each) !== (each === one)));
  return (
    <Form class="stack" aria-label="Set a webhook" onSubmit={() => onSubmit({ url: url.trim(), events })}>
      <Input
        type="url"
        label="Address"
        note="Such as a chat's incoming webhook. It is kept secret, and never shown again."
        autocomplete="off"
        required
        value={url}
        onChange={setUrl}
      />
      <div class="controls" role="group" aria-label="When a job">
        When a job
        {OCCASIONS.map((one) => (
          <label>
            <input type="checkbox" checked={events.includes(one)} onChange={() => toggle(one)} /> {OCCASION_WORDS[one]}
          </label>
        ))}
        <button disabled={isBusy || events.length === 0}>Set the webhook</button>
      </div>
    </Form>
  );
}

export function WebhookCard() {
  const [{ value: answer, problem, isBusy }, ask] = useAsked<WebhookState>();
  const state = useLoaded<WebhookState>('/api/webhook', `${useTicks()} ${JSON.stringify(answer)}`).value;
  if (!state) return null;
  const { webhook, last } = state;
  return (
    <Card title="Webhook" class="webhook">
      <Notice tone={last ? (last.trouble ? 'bad' : 'good') : 'plain'}>{narrateWebhook(state)}</Notice>
      {webhook ? (
        <div class="controls">
          <button disabled={isBusy} onClick={() => ask(post('/api/webhook/test'))}>
            Send a test
          </button>
          <button disabled={isBusy} onClick={() => ask(post('/api/webhook/remove'))}>
            Remove
          </button>
        </div>
      ) : (
        <AddressForm isBusy={isBusy} onSubmit={(body) => ask(post('/api/webhook', body))} />
      )}
      {!isBusy && <Trouble problem={problem} />}
    </Card>
  );
}
