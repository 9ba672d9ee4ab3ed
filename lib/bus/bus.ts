import { randomUUID } from 'node:crypto';
import { EventEmitter, setMaxListeners } from 'node:events';
import {
  headers,
  type Msg,
  type NatsConnection,
  RequestError,
  type Subscription,
  TimeoutError,
} from '@nats-io/transport-node';
import type { z } from 'zod';
import { type Address, type Call, subjectOf, type Topic } from '../../contracts/messages/contract.ts';
import type { Envelope } from '../../contracts/messages/envelope.ts';
import { Failure, validate } from '../../contracts/messages/failure.ts';
import { OPERATOR, type User } from '../../contracts/people/access.ts';
import type { Log } from '../service/log.ts';
import { unlessAborted } from '../work/waiting.ts';
import { Answerer, type Handler, logRefusal, MOST_UNDER_WAY } from './answering.ts';
import { type Content, decodeEnvelope, encodeEnvelope, type Labels } from './envelopes.ts';
import { BEAT_MS, promiseToWait } from './heeding.ts';
import { insist, isUnheard, REPEAT_HEADER } from './insisting.ts';
import { howToSignIn, isDenied, namesAccount, signIn } from './sign-in.ts';

export interface CallOptions {
  signal?: AbortSignal;
  deadlineMs?: number;
}

/** For a message that was first made earlier. */
export type Stamp = Pick<Envelope, 'id' | 'time'>;

/** NATS, with every message checked against its contract on the way out and on the way in. */
export class Bus extends EventEmitter<{ disconnect: []; reconnect: [] }> {
  /** For whom calls are made. */
  readonly caller: User = OPERATOR;
  /** Fires when the connection drops, taking with it the replies that were on their way. */
  private connection = liveConnection();
  private readonly served = new Set<Subscription>();
  private readonly answering = new Set<Promise<void>>();

  private constructor(
    readonly nats: NatsConnection,
    private readonly name: string,
    private readonly log: Log,
    /** Whether it signed in as a person, whose requests pass through the gateway. */
    readonly isOfAccount: boolean,
  ) {
    super();
    void this.followConnection();
  }

  /** The client's name chooses its user, unless the URL names one. */
  static async connect(url: string, name: string, log: Log): Promise<Bus> {
    return new Bus(await signIn(url, name), name, log, namesAccount(url));
  }

  /** The same connection, whose calls are made for `caller`. */
  as(caller: User): Bus {
    return Object.create(this, { caller: { value: caller } }) as Bus;
  }

  get connected(): boolean {
    return !this.connection.signal.aborted;
  }

  async call<C extends Call>(
    contract: C,
    address: Address<C>,
    request: z.input<C['request']>,
    { signal, deadlineMs = contract.deadlineMs }: CallOptions = {},
  ): Promise<z.output<C['reply']>> {
    signal?.throwIfAborted();
    const subject = subjectOf(contract, address);
    const labels = { ...address, id: randomUUID(), ...(this.caller !== OPERATOR && { caller: this.caller }) };
    const payload = encodeEnvelope(this.name, labels, {
      data: validate(contract.request, request, `The request to ${subject}`),
    });
    // The client would hold the request back and send it on reconnection, long after its caller gave up.
    this.connection.signal.throwIfAborted();

    let unanswered = 0;
    const ask = (timeout: number, isRepeat = false) => {
      unanswered++;
      const marks = contract.cancellable ? promiseToWait(timeout) : isRepeat ? headers() : undefined;
      if (isRepeat) marks?.set(REPEAT_HEADER, 'true');
      return this.nats.request(subject, payload, { timeout, headers: marks });
    };
    const say = (word: string) => this.send(`${subject}.${word}`, encodeEnvelope(this.name, labels, {}));
    const beats = contract.cancellable ? setInterval(say, BEAT_MS, 'waiting') : undefined;
    const waiting = new AbortController();
    try {
      const replied = contract.repeatable && address.job ? insist(ask, deadlineMs, waiting.signal) : ask(deadlineMs);
      const reply = await unlessAborted(unlessAborted(replied, this.connection.signal), signal);
      unanswered--;
      return dataIn(contract, reply, subject);
    } catch (error) {
      throw explainSilence(error, subject, deadlineMs);
    } finally {
      waiting.abort(null);
      clearInterval(beats);
      if (contract.cancellable && unanswered > 0) say('cancel');
    }
  }

  /** The replies to a broadcast that come within `waitMs`. */
  async callAll<C extends Call & { broadcast: true }>(contract: C, request: z.input<C['request']>, waitMs: number) {
    const { subject } = contract;
    const payload = encodeEnvelope(this.name, { id: randomUUID() }, { data: request });
    const replies: z.output<C['reply']>[] = [];
    try {
      for await (const reply of await this.nats.requestMany(subject, payload, { maxWait: waitMs })) {
        replies.push(dataIn(contract, reply, subject));
      }
    } catch (error) {
      throw explainSilence(error, subject, waitMs);
    }
    return replies;
  }

  /** Instances that serve the same subject share its requests. */
  serve<C extends Call>(contract: C, address: Address<C>, handler: Handler<C>, most = MOST_UNDER_WAY): void {
    const answerer = new Answerer(contract, address, handler, most, this.log);
    const { subject } = answerer;
    const callback = (error: Error | null, message: Msg) => {
      if (error) return this.log.error(`Cannot serve ${subject}: ${error.message}`);
      // JetStream can be asked to deliver what it has stored to any subject, whatever its asker may publish.
      if (message.subject !== subject || message.headers?.has('Nats-Stream')) return;
      const answering = answerer
        .answer(message, (labels, content) => this.respond(message, labels, content))
        .finally(() => this.answering.delete(answering));
      this.answering.add(answering);
    };
    this.served.add(this.nats.subscribe(subject, { queue: contract.broadcast ? undefined : this.name, callback }));
    if (!contract.cancellable) return;
    this.listen(`${subject}.cancel`, (message) => answerer.cancel(message));
    this.listen(`${subject}.waiting`, (message) => answerer.keepOn(message));
  }

  /** Lost if the broker is away; a job's journal goes through JetStream instead. */
  publish<T extends Topic>(topic: T, address: Address<T>, message: z.input<T['message']>): void {
    const { subject, payload } = this.prepare(topic, address, message);
    this.send(subject, payload);
  }

  prepare<T extends Topic>(
    topic: T,
    address: Address<T>,
    message: z.input<T['message']>,
    { id = randomUUID(), time }: Stamp = {},
  ) {
    const subject = subjectOf(topic, address);
    const data = validate(topic.message, message, `The message on ${subject}`);
    return { id, subject, payload: encodeEnvelope(this.name, { ...address, id }, { data }, time) };
  }

  /** Returns a function that ends the subscription. */
  subscribe<T extends Topic>(
    topic: T,
    address: Partial<Address<T>>,
    listener: (message: z.output<T['message']>, envelope: Envelope) => void,
  ): () => void {
    return this.listen(subjectOf(topic, address), (message) => {
      const envelope = decodeEnvelope(message);
      listener(validate<T['message']>(topic.message, envelope.data, `The message on ${message.subject}`), envelope);
    });
  }

  /** Raw messages, for those who watch a wildcard. What the listener throws is logged. */
  listen(subject: string, listener: (message: Msg) => void): () => void {
    const subscription = this.nats.subscribe(subject, {
      callback: (error, message) => {
        try {
          if (error) throw error;
          listener(message);
        } catch (fault) {
          logRefusal(this.log, subject, fault);
        }
      },
    });
    return () => subscription.unsubscribe();
  }

  /** Takes no more requests, and gives those under way a moment to be answered. */
  async stopServing(graceMs: number): Promise<void> {
    for (const subscription of this.served) subscription.unsubscribe();
    await unlessAborted(Promise.all(this.answering), AbortSignal.timeout(graceMs)).catch(() => undefined);
  }

  async close(): Promise<void> {
    if (this.connected) await unlessAborted(this.nats.flush(), AbortSignal.timeout(1000)).catch(() => undefined);
    await this.nats.close();
  }

  /** A reply that went to a subject of the lab would be a request there, with this client's rights. */
  private respond({ reply }: Msg, labels: Labels, content: Content): void {
    if (reply && !/^(\$|tablehand(-live)?\.)/.test(reply)) this.send(reply, encodeEnvelope(this.name, labels, content));
  }

  private send(subject: string, payload: string): void {
    if (!this.nats.isClosed()) this.nats.publish(subject, payload);
  }

  private async followConnection(): Promise<void> {
    for await (const { type } of this.nats.status()) {
      if (type !== 'disconnect' && type !== 'reconnect') continue;
      if (type === 'reconnect') {
        this.connection = liveConnection();
        this.log.info('Reconnected to NATS.');
      } else {
        this.connection.abort(new Failure('no-broker', 'The connection to NATS was lost; check that it is running.'));
        this.log.warning('Lost the connection to NATS; trying again.');
      }
      this.emit(type);
    }
  }
}

function liveConnection(): AbortController {
  const connection = new AbortController();
  setMaxListeners(0, connection.signal); // Every call under way listens.
  return connection;
}

function dataIn<C extends Call>(contract: C, reply: Msg, subject: string): z.output<C['reply']> {
  const { data, error } = decodeEnvelope(reply);
  if (error) throw Failure.from(error);
  return validate<C['reply']>(contract.reply, data, `The reply from ${subject}`);
}

export function explainSilence(error: unknown, subject: string, deadlineMs: number): unknown {
  if (isDenied(error)) {
    const user = subject.endsWith('.move') ? 'planner' : 'operator';
    return new Failure('forbidden', `This user of the bus may not ask ${subject}; ${howToSignIn(user)}.`);
  }
  if (error instanceof TimeoutError) {
    return new Failure('timeout', `No reply came from ${subject} in ${deadlineMs} ms.`).withRemedy('status');
  }
  if (!(error instanceof RequestError)) return error;
  return isUnheard(error)
    ? new Failure('unavailable', `No service answers ${subject}.`).withRemedy('status')
    : new Failure('no-broker', `The connection to NATS was lost while waiting for ${subject}.`);
}
