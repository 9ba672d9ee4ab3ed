import { type ErrorCode, Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { connectionClosed, type Timing } from '../../../lib/machine/gantry.ts';
import type { Log } from '../../../lib/service/log.ts';
import { oneAtATime } from '../../../lib/work/waiting.ts';
import type { Wire } from '../wire.ts';

const MAX_UNREAD_LINES = 200;
const MAX_LINE_LENGTH = 1000;
const READING_MS = 10;

/** Lines to and from a controller, for one task at a time. An interrupted task can neither read nor write. */
export class Channel {
  readonly lost: Promise<Failure>;
  loss?: Failure;
  /** Sees each line as it arrives, whether or not a task is reading. */
  watch?: (line: string) => void;
  /** As `watch`, for what concerns every firmware. */
  overhear?: (line: string) => void;
  /** The firmware has halted for good, and only a reset brings it back. */
  needsReset = false;
  /** Written as the connection is given up, since queued moves would run on with nobody watching. */
  lastWords?: () => string;
  private declareLost!: (cause: Failure) => void;
  private readonly queue = oneAtATime();
  private tasks = 0;
  private arrivals = new AbortController();
  private turn?: AbortSignal;
  private unread: string[] = [];
  private recording?: string[];
  private wake?: () => void;

  constructor(
    private readonly wire: Wire,
    readonly log: Log,
    readonly timing: Timing,
  ) {
    this.lost = new Promise((resolve) => (this.declareLost = resolve));
    const closed = () => this.lose('The connection to the gantry closed; check its cable and its power.');
    let partial = '';
    wire.input.on('error', closed).on('close', closed).on('end', closed);
    wire.input.setEncoding('utf8').on('data', (text: string) => {
      const lines = (partial + text).split(/[\r\n]/);
      // At a wrong baud rate no line may ever end.
      partial = lines.at(-1)!.length > MAX_LINE_LENGTH ? '' : lines.pop()!;
      for (const line of lines) if (line.trim()) this.receive(line.trim());
    });
  }

  get isIdle(): boolean {
    return this.tasks === 0;
  }

  /** Runs the task after those before it, unless an interruption comes first. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    return this.enqueue(task, this.arrivals.signal);
  }

  /** As `inTurn`, but only the loss of the connection ends it early. */
  uninterrupted<T>(task: () => Promise<T>): Promise<T> {
    return this.enqueue(task, undefined);
  }

  /** As `uninterrupted`, but the task is begun even if the connection is lost. */
  whenIdle<T>(task: () => Promise<T>): Promise<T> {
    return this.enqueue(task, undefined, true);
  }

  /** Fails the task under way, and those that wait. */
  interrupt(cause: Failure): void {
    this.arrivals.abort(cause);
    this.arrivals = new AbortController();
    this.wake?.();
  }

  write(text: string): void {
    this.throwIfEnded();
    this.writeOutOfTurn(text);
  }

  writeOutOfTurn(text: string): void {
    if (this.loss) return;
    try {
      this.wire.write(text);
      this.log.debug(`> ${text.trimEnd()}`);
    } catch (error) {
      this.lose(`The gantry cannot be written to (${messageOf(error)}); check its cable and its power.`);
    }
  }

  /** The first line that `parse` makes something of, or undefined after `waitMs`. Other lines buy no time. */
  async next<Reply>(parse: (line: string) => Reply | undefined, waitMs: number): Promise<Reply | undefined> {
    let isLate = false;
    const giveUp = () => {
      isLate = true;
      this.wake?.();
    };
    // After a stall of this process timers run first, and an answer that has long arrived is read only then.
    let timer = setTimeout(() => (timer = setTimeout(giveUp, READING_MS)), waitMs);
    try {
      for (;;) {
        this.throwIfEnded();
        const line = this.unread.shift();
        const reply = line === undefined ? undefined : parse(line);
        if (reply !== undefined) return reply;
        if (line !== undefined) continue;
        if (isLate) return undefined;
        await new Promise<void>((resolve) => (this.wake = resolve));
      }
    } finally {
      clearTimeout(timer);
    }
  }

  /** Whether a line that matches arrives within `waitMs`. */
  async hears(pattern: RegExp, waitMs: number): Promise<boolean> {
    return (await this.next((line) => pattern.test(line) || undefined, waitMs)) ?? false;
  }

  /** Drops lines until they pause, or have gone on for longer than any answer does. */
  async untilQuiet(): Promise<void> {
    const deadline = performance.now() + this.timing.silenceMs;
    while ((await this.hears(/./, this.timing.quietMs)) && performance.now() < deadline);
  }

  discardUnread(): void {
    this.unread = [];
  }

  /** Every line that arrives during the work. */
  async record(work: () => Promise<unknown>): Promise<string[]> {
    const lines = (this.recording = []);
    await work().finally(() => delete this.recording);
    return lines;
  }

  lose(message: string, code: ErrorCode = 'gantry-fault'): Failure {
    if (this.loss) return this.loss;
    this.loss = new Failure(code, message);
    try {
      const words = this.lastWords?.();
      if (words) this.wire.write(words);
    } catch {
      // The wire itself is what was lost.
    }
    this.declareLost(this.loss);
    this.wake?.();
    return this.loss;
  }

  async close(): Promise<void> {
    this.lose(connectionClosed().message);
    await this.wire.close(this.needsReset);
  }

  private enqueue<T>(task: () => Promise<T>, signal: AbortSignal | undefined, despiteLoss = false): Promise<T> {
    this.tasks++;
    return this.queue(async () => {
      this.turn = signal;
      try {
        if (!despiteLoss) this.throwIfEnded();
        const result = await task();
        signal?.throwIfAborted();
        return result;
      } finally {
        this.tasks--;
      }
    });
  }

  private throwIfEnded(): void {
    this.turn?.throwIfAborted();
    if (this.loss) throw this.loss;
  }

  private receive(line: string): void {
    this.log.debug(`< ${line}`);
    this.recording?.push(line);
    if (this.unread.push(line) > MAX_UNREAD_LINES) this.unread.shift();
    this.watch?.(line);
    this.overhear?.(line);
    this.wake?.();
  }
}
