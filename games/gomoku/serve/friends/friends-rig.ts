import { z } from 'zod';
import { Failure, messageOf } from '../../../../contracts/messages/failure.ts';
import { Problem } from '../../../../contracts/messages/problem.ts';
import { type GuestAction, GuestView, Ticket } from '../../schemas/guest.ts';

const DEADLINE_MS = { look: 10_000, tell: 35_000 };
const MOST_BYTES = 65_536;

/** A game on another lab's rig, as a guest reaches it. */
export class FriendsRig {
  private readonly url: URL;
  private readonly ticket: string;

  constructor(link: string) {
    const url = URL.canParse(link.trim()) ? new URL(link.trim()) : undefined;
    this.ticket = url?.hash.slice(1) ?? '';
    if (!url || !/^https?:$/.test(url.protocol) || !Ticket.safeParse(this.ticket).success) {
      throw new Failure('bad-input', 'That is not a whole link to a game; copy it again, with the part after "#".');
    }
    this.url = new URL('api/game', url);
  }

  async look(): Promise<GuestView> {
    const view = GuestView.safeParse(await this.request({ signal: AbortSignal.timeout(DEADLINE_MS.look) }));
    if (!view.success) throw new Failure('bad-input', `What answers at ${this.url.host} is no Tablehand game.`);
    return view.data;
  }

  async tell(action: GuestAction): Promise<void> {
    await this.request({ method: 'POST', body: JSON.stringify(action), signal: AbortSignal.timeout(DEADLINE_MS.tell) });
  }

  private async request(init: RequestInit): Promise<unknown> {
    const headers = { authorization: `Bearer ${this.ticket}`, 'content-type': 'application/json' };
    const { ok, body } = await fetch(this.url, { ...init, headers, redirect: 'error' })
      .then(async (response) => ({ ok: response.ok, body: await jsonIn(response) }))
      .catch((error: Error) => {
        const cause = messageOf(error.cause ?? error);
        throw new Failure('unavailable', `Your friend's lab at ${this.url.host} cannot be reached (${cause}).`);
      });
    if (ok) return body;
    const refusal = z.object({ error: Problem }).safeParse(body).data?.error;
    if (refusal?.code === 'forbidden')
      throw new Failure('forbidden', 'The link is no longer valid; ask for a new one.');
    throw new Failure('unavailable', `Your friend's lab at ${this.url.host} cannot take part just now.`);
  }
}

/** Undefined for anything but a small JSON document. */
async function jsonIn({ body }: Response): Promise<unknown> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes = Buffer.concat([bytes, chunk])).length > MOST_BYTES) return undefined;
  }
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
