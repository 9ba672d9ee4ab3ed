import { unescape } from 'node:querystring';
import type { WebhookMessage } from '../../../../contracts/lab/webhook.ts';
import { Name } from '../../../../contracts/messages/names.ts';

const DEADLINE_MS = 5000;

/** A chat takes marks in its text for links and mentions, so only plain names go in. What users wrote has its own fields. */
function sentenceOf({ event, job, rig, owner, outcome, code }: WebhookMessage): string {
  if (event === 'test') return 'Tablehand can reach this webhook.';
  const named = (before: string, name?: string, after = '') =>
    Name.safeParse(name).success ? before + name + after : '';
  const news = { ended: named('ended: ', outcome), paused: 'is paused', waiting: 'waits for a person' }[event];
  return `Job${named(' ', job)}${named(' of ', owner)}${named(' on rig ', rig)} ${news}${named(' (', code, ')')}.`;
}

export interface Miss {
  /** It never quotes the address, nor what the receiver said. */
  trouble: string;
  mayPass: boolean;
}

/** Resolves with nothing once the message has arrived. */
export async function post(address: string, message: WebhookMessage, signal: AbortSignal): Promise<Miss | undefined> {
  // Slack and Mattermost show `text`, and Discord shows `content`.
  const text = sentenceOf(message);
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  try {
    const { origin, pathname, search, username, password } = new URL(address);
    const login = (username || password) && Buffer.from(unescape(`${username}:${password}`)).toString('base64');
    const response = await fetch(origin + pathname + search, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(login && { authorization: `Basic ${login}` }) },
      body: JSON.stringify({ ...message, text, content: text }),
      // Only the address that the teacher gave is ever asked.
      redirect: 'manual',
      signal: AbortSignal.any([signal, deadline]),
    });
    await response.body?.cancel();
    const { ok, status } = response;
    if (ok) return undefined;
    return { trouble: `The receiver answered with status ${status}.`, mayPass: status === 429 || status >= 500 };
  } catch (error) {
    const { code } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
    const why = deadline.aborted
      ? `did not answer within ${DEADLINE_MS / 1000} s`
      : `cannot be reached${code ? ` (${code})` : ''}`;
    return { trouble: `The receiver ${why}.`, mayPass: true };
  }
}
