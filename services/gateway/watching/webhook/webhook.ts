import { EventEmitter } from 'node:events';
import { type KV, Kvm } from '@nats-io/kv';
import {
  type Occasion,
  type WebhookMessage,
  WebhookSettings,
  type WebhookState,
} from '../../../../contracts/lab/webhook.ts';
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { ServiceContext } from '../../../../lib/service/service.ts';
import { sleep } from '../../../../lib/work/waiting.ts';
import { type Miss, post } from './post.ts';

/** Only the lab's own services may read it, and no backup takes it along. */
const BUCKET = 'tablehand-webhook';
const KEY = 'settings';
const MOST_UNSENT = 100;
const PAUSES_BEFORE_TRIES_MS = [0, 1000, 5000];

type Context = Pick<ServiceContext<unknown>, 'bus' | 'log' | 'signal'>;

/** Sends messages one at a time and in order. Nobody waits for them, so a dead receiver holds nothing up. */
export class Webhook extends EventEmitter<{ settled: [result: 'sent' | 'failed' | 'dropped'] }> {
  private unsent: WebhookMessage[] = [];
  private isSending = false;
  private last: WebhookState['last'];

  private constructor(
    private readonly context: Context,
    private readonly bucket: KV,
    private settings: WebhookSettings | undefined,
  ) {
    super();
  }

  static async open(context: Context): Promise<Webhook> {
    const bucket = await new Kvm(context.bus.nats).create(BUCKET);
    const entry = await bucket.get(KEY);
    return new Webhook(context, bucket, entry?.operation === 'PUT' ? WebhookSettings.parse(entry.json()) : undefined);
  }

  get state(): WebhookState {
    if (!this.settings) return {};
    const { url, ...choices } = this.settings;
    return { webhook: { host: new URL(url).host, ...choices }, last: this.last };
  }

  wants(occasion: Occasion): boolean {
    return !!this.settings?.events.includes(occasion);
  }

  async set(settings: WebhookSettings | undefined): Promise<WebhookState> {
    await (settings ? this.bucket.put(KEY, JSON.stringify(settings)) : this.bucket.purge(KEY));
    [this.settings, this.last, this.unsent] = [settings, undefined, []];
    this.context.log.info(settings ? 'A webhook was set.' : 'The webhook was removed.');
    return this.state;
  }

  async test(): Promise<WebhookState> {
    if (!this.settings) throw new Failure('not-found', 'No webhook is set.');
    await this.try(this.settings, { event: 'test', time: new Date().toISOString() });
    return this.state;
  }

  send(message: WebhookMessage): void {
    if (this.unsent.push(message) > MOST_UNSENT) {
      this.unsent.shift();
      this.emit('settled', 'dropped');
    }
    if (!this.isSending) void this.sendAll();
  }

  private async sendAll(): Promise<void> {
    this.isSending = true;
    while (this.unsent.length > 0) this.emit('settled', await this.deliver(this.unsent.shift()!));
    this.isSending = false;
  }

  private async deliver(message: WebhookMessage): Promise<'sent' | 'failed' | 'dropped'> {
    const {
      settings,
      context: { signal },
    } = this;
    for (const pauseMs of PAUSES_BEFORE_TRIES_MS) {
      await sleep(pauseMs, signal).catch(() => undefined);
      if (signal.aborted || !settings || settings !== this.settings) return 'dropped';
      const miss = await this.try(settings, message);
      if (!miss) return 'sent';
      if (!miss.mayPass) break;
    }
    return 'failed';
  }

  private async try(settings: WebhookSettings, message: WebhookMessage): Promise<Miss | undefined> {
    const { log, signal } = this.context;
    const miss = await post(settings.url, message, signal);
    if (signal.aborted || settings !== this.settings) return miss;
    if (miss && !this.last?.trouble) log.warning(`A message to the webhook did not arrive. ${miss.trouble}`);
    this.last = { time: new Date().toISOString(), trouble: miss?.trouble };
    return miss;
  }
}
