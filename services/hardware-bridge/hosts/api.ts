import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { z } from 'zod';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import type { HostAddress, HostName } from '../../../contracts/rig/devices.ts';

const DEADLINE_MS = 8000;
const PING_MS = 5000;
/** Klipper's configuration with large macro packages comes to about 1 MB. */
const MAX_ANSWER_BYTES = 16_000_000;

const TITLES: Record<HostName, string> = { octoprint: 'OctoPrint', moonraker: 'Moonraker' };
const KEY_CURES: Record<HostName, string> = {
  octoprint: 'make one in OctoPrint under User Settings, Application Keys, and connect with that',
  moonraker:
    'connect with the key that Moonraker shows at /access/api_key, or add this computer to trusted_clients in moonraker.conf',
};
const CURES: [cause: RegExp, cure: string][] = [
  [/ECONNREFUSED/, 'nothing listens there; check the address and its port, and that the server runs'],
  [/ENOTFOUND|EAI_AGAIN/, 'no computer has that name; check it, or give the IP address'],
  [/CERT|SELF_SIGNED|SIGNATURE/, 'its certificate is not trusted; use http://, or name it in NODE_EXTRA_CA_CERTS'],
  [/SSL|EPROTO/, 'it does not speak HTTPS; use http://'],
  [/UNREACH|timeout|timed out/i, 'it does not answer; check the address, its power and the network'],
];

/** Something answers at the address, but not with what was asked for. */
export class Stranger extends Failure {}

/** One print server's HTTP and WebSocket. No failure from here holds the key, or a password from the URL. */
export class HostApi {
  /** The server and its address, for a sentence. */
  readonly title: string;
  private readonly base: string;
  private readonly headers: Record<string, string>;
  private readonly secrets: string[];

  constructor(
    private readonly name: HostName,
    { url, apiKey }: HostAddress,
    private readonly signal?: AbortSignal,
    called = TITLES[name],
  ) {
    const { origin, pathname, username, password } = new URL(url);
    const login = [username, password].map((part) => decodeURIComponent(part.replace(/%(?![\da-f]{2})/gi, '%25')));
    const basic = Buffer.from(login.join(':')).toString('base64');
    this.base = origin + pathname.replace(/\/+$/, '');
    this.title = `${called} at ${this.base}`;
    this.headers = { ...(apiKey && { 'x-api-key': apiKey }), ...(username && { authorization: `Basic ${basic}` }) };
    this.secrets = [apiKey, login[1], username && basic].filter((secret): secret is string => !!secret);
  }

  /** A POST if there is a body. */
  async call<Answer>(path: string, answer: z.ZodType<Answer>, body?: object): Promise<Answer> {
    const { response, text } = await this.fetch(path, body).catch((error: unknown) => {
      throw this.unreachable(error);
    });
    const { status, headers } = response;
    if (status === 401 && /^(Basic|Digest)/i.test(headers.get('www-authenticate') ?? '')) {
      throw new Failure('wrong-key', `A proxy guards ${this.title}; give its password as http://USER:PASSWORD@HOST.`);
    }
    if (status === 401 || status === 403) throw new Stranger('wrong-key', this.wrongKey().message);
    if (status === 409) throw this.fault('is not connected to the printer; press Connect there');
    if (status === 429) throw this.fault('has had too many requests; try again in a few minutes');
    if (status >= 500)
      throw this.fault(`is not working (HTTP status ${status}); see its log, or wait if it is starting`);
    const parsed = answer.safeParse(response.ok ? jsonIn(text) : undefined);
    if (response.ok && parsed.success) return parsed.data;
    throw new Stranger(
      'gantry-fault',
      `There is no ${this.title}; connect to the address that its page has in a browser.`,
    );
  }

  async answers(path: string, answer: z.ZodType): Promise<boolean> {
    try {
      await this.call(path, answer);
      return true;
    } catch (error) {
      if (error instanceof Stranger) return false;
      throw error;
    }
  }

  /** `onEnd` is also called when the server falls silent, as after a pulled cable. */
  async listen(path: string, onMessage: (message: unknown) => void, onEnd: (why: string) => void): Promise<WebSocket> {
    const options = { headers: this.headers, handshakeTimeout: DEADLINE_MS, maxPayload: MAX_ANSWER_BYTES };
    const socket = new WebSocket(this.base.replace(/^http/, 'ws') + path, options);
    socket.on('error', () => undefined).on('message', (data: Buffer) => onMessage(jsonIn(data.toString())));
    await once(socket, 'open').catch((error: unknown) => {
      throw this.fault(`opens no WebSocket (${messageOf(error)}); a proxy in front of it must pass those on`);
    });
    let missedPings = 0;
    const ping = setInterval(() => (missedPings++ < 2 ? socket.ping() : socket.terminate()), PING_MS).unref();
    socket.on('pong', () => (missedPings = 0));
    socket.on('close', () => {
      clearInterval(ping);
      onEnd(this.fault('no longer answers; check that it runs, and the network').message);
    });
    return socket;
  }

  /** `what` goes on from the server's name, and may quote the server. */
  fault(what: string): Failure {
    const safe = this.secrets.reduce((text, secret) => text.replaceAll(secret, '…'), what);
    return new Failure('gantry-fault', `${this.title} ${safe}.`);
  }

  wrongKey(what = this.headers['x-api-key'] ? 'does not accept the key' : 'needs a key'): Failure {
    return new Failure('wrong-key', `${this.title} ${what}; ${KEY_CURES[this.name]}.`);
  }

  private async fetch(path: string, body?: object) {
    const response = await fetch(this.base + path, {
      headers: { ...this.headers, ...(body && { 'content-type': 'application/json' }) },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      // The key would go along to wherever a redirect leads.
      redirect: 'manual',
      signal: AbortSignal.any([AbortSignal.timeout(DEADLINE_MS), ...(this.signal ? [this.signal] : [])]),
    });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > MAX_ANSWER_BYTES) break;
      chunks.push(chunk);
    }
    return { response, text: Buffer.concat(chunks).toString() };
  }

  private unreachable(error: unknown): Failure {
    this.signal?.throwIfAborted();
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    const told = `${cause.code} ${messageOf(cause)}`;
    const cure = CURES.find(([pattern]) => pattern.test(told))?.[1] ?? `${messageOf(cause)}; check the address`;
    return this.fault(`cannot be reached: ${cure}`);
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
