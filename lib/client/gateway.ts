// HTTP and WebSockets to one lab. Every failure becomes a `LabError`.
import { on } from 'node:events';
import { json } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import { messageOf, type Problem } from '../../contracts/messages/failure.ts';
import { sleep } from '../work/waiting.ts';

const RETRY_MS = 500;
/** A lab that has lost its power or its network closes nothing. */
const PING_MS = 20_000;
const PASSING = ['unreachable', 'no-broker', 'unavailable', 'timeout', 'interrupted'];

export class LabError extends Error {
  override name = 'LabError';
  /** One of the lab's error codes, or `unreachable`. */
  readonly code: string;

  constructor(readonly problem: Problem) {
    super(problem.message);
    this.code = problem.code;
  }
}

export const mayPass = (error: unknown): boolean => error instanceof LabError && PASSING.includes(error.code);

export const pathOf = (...parts: string[]): string => ['/api', ...parts.map(encodeURIComponent)].join('/');

export class Gateway {
  private readonly url: string;
  private readonly headers: Record<string, string>;

  constructor(url: string, token: string | undefined) {
    this.url = (url.includes('://') ? url : `http://${url}`).replace(/\/+$/, '');
    this.headers = token ? { authorization: `Bearer ${token.trim()}` } : {};
  }

  async get<Reply>(path: string): Promise<Reply> {
    return (await this.send(path)).json() as Promise<Reply>;
  }

  async post<Reply>(path: string, body: object = {}): Promise<Reply> {
    return (await this.send(path, JSON.stringify(body))).json() as Promise<Reply>;
  }

  async send(path: string, body?: string): Promise<Response> {
    const headers = { ...this.headers, ...(body && { 'content-type': 'application/json' }) };
    const response = await fetch(this.url + path, { method: body ? 'POST' : 'GET', headers, body }).catch(
      (error: Error) => Promise.reject(this.unreachable(error.cause ?? error)),
    );
    if (response.ok) return response;
    throw await this.refusal(response.status, response.json());
  }

  /** Ends when the signal fires. A lab that was reached once is waited for whenever it is away. */
  async *listen<Message>(path: string, signal?: AbortSignal): AsyncGenerator<[Message, (reply: object) => void]> {
    let wasOpen = false;
    while (!signal?.aborted) {
      const socket = new WebSocket(this.url.replace(/^http/, 'ws') + path, { headers: this.headers });
      let [refusal, isAlive] = [undefined as LabError | undefined, true];
      socket.on('open', () => (wasOpen = true)).on('pong', () => (isAlive = true));
      socket.on('error', () => undefined); // The loop below hears it; this is for one that comes after.
      socket.on('unexpected-response', (_request, response) => {
        void this.refusal(response.statusCode!, json(response)).then((error) => {
          refusal = error;
          socket.terminate();
        });
      });
      const pings = setInterval(() => {
        if (isAlive && socket.readyState === socket.OPEN) socket.ping();
        else socket.terminate();
        isAlive = false;
      }, PING_MS);
      try {
        for await (const [data] of on(socket, 'message', { close: ['close'], signal })) {
          yield [JSON.parse(String(data)) as Message, (reply) => socket.send(JSON.stringify(reply))];
        }
      } catch (fault) {
        const error = refusal ?? this.unreachable(fault);
        if (!signal?.aborted && !(wasOpen && mayPass(error))) throw error;
      } finally {
        clearInterval(pings);
        socket.close();
      }
      await sleep(RETRY_MS, signal).catch(() => undefined);
    }
  }

  private async refusal(status: number, body: Promise<unknown>): Promise<LabError> {
    const problem = ((await body.catch(() => undefined)) as { error?: Problem } | undefined)?.error;
    if (!problem?.code) return this.unreachable(`something else answers, with status ${status}`);
    const message = 'The lab needs your token, and has not accepted it; put it in TABLEHAND_TOKEN.';
    return new LabError(problem.code === 'not-signed-in' ? { ...problem, message } : problem);
  }

  private unreachable(why: unknown): LabError {
    const reason = messageOf(why) || 'the connection was refused';
    const advice = /certificate/.test(reason)
      ? "put the path of the lab's certificate in NODE_EXTRA_CA_CERTS"
      : 'check TABLEHAND_URL';
    return new LabError({
      code: 'unreachable',
      message: `No lab can be reached at ${this.url} (${reason}); ${advice}.`,
    });
  }
}

/** Asks until the state is reached. Once the lab has answered, a restart of it is waited out. */
export async function until<State>(ask: () => Promise<State>, isReached: (state: State) => boolean): Promise<State> {
  let state: State = await ask();
  while (!isReached(state)) {
    await sleep(RETRY_MS);
    state = await ask().catch((error: unknown) => (mayPass(error) ? state : Promise.reject(error as Error)));
  }
  return state;
}
