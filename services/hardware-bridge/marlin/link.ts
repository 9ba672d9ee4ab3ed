import { createInterface } from 'node:readline';
import { Failure } from '../../../contracts/failure.ts';
import type { Log } from '../../runtime/log.ts';
import type { Wire } from '../wire.ts';
import { frame, parseReply, type Reply } from './protocol.ts';

export interface LinkTiming {
  /** Marlin says "busy" every 2 s, so a longer silence means that a line or its answer was lost. */
  silenceMs: number;
  /** How long to wait for an `ok` that may not come. */
  settleMs: number;
}

const MAX_SENDS = 10;
const MAX_SILENCES = 3;
const GREETING_ATTEMPTS = 4;

/** Marlin's line protocol. One line is in flight at a time, which keeps a command slot free for a stop. */
export class MarlinLink {
  readonly lost: Promise<Failure>;
  private declareLost!: (cause: Failure) => void;
  private loss?: Failure;
  private greeted = false;
  private lineNumber = 0;
  private replies: Reply[] = [];
  private heard?: string[];
  private wake?: () => void;
  /** Replaced by each interruption; whoever waits under the old one is failed. */
  private turn = new AbortController();

  constructor(
    private readonly wire: Wire,
    private readonly log: Log,
    private readonly timing: LinkTiming = { silenceMs: 3000, settleMs: 150 },
  ) {
    this.lost = new Promise((resolve) => (this.declareLost = resolve));
    const closed = () => this.lose('The connection to the gantry closed.');
    wire.stream.on('error', closed).on('close', closed).on('end', closed);
    createInterface({ input: wire.stream })
      .on('line', (line) => this.receive(line))
      .on('error', closed);
  }

  /** Resets the line numbers. The position report marks where answers to anything earlier end. */
  async greet(): Promise<void> {
    const { signal } = this.turn;
    for (let attempt = 0; attempt < GREETING_ATTEMPTS; attempt++) {
      this.replies = [];
      this.write(frame(0, 'M110 N0'));
      // Unnumbered: M110 may be waiting in the queue, and when it runs it takes the count back to 0.
      this.write('M114');
      let reply: Reply | undefined;
      do reply = await this.next(this.timing.silenceMs, signal);
      while (reply && !['position', 'banner', 'resend'].includes(reply.type));
      await this.untilQuiet(signal);
      if (reply?.type !== 'position') continue;
      this.lineNumber = 0;
      this.greeted = true;
      return;
    }
    throw this.lose('The gantry does not answer as Marlin does; check its power, address and baud rate.');
  }

  /** Resolves once Marlin has taken the command, exactly once. `expectedMs` is how long it may rightly be silent. */
  async send(command: string, expectedMs = 0): Promise<void> {
    const { signal } = this.turn;
    const number = ++this.lineNumber;
    this.replies = [];
    for (let attempt = 0; attempt < MAX_SENDS; attempt++) {
      signal.throwIfAborted();
      this.lineNumber = number;
      this.write(frame(number, command));
      if (await this.wasTaken(number, command, expectedMs, signal)) return;
      this.log.warning(`Sending line ${number} again.`, { command });
    }
    throw this.lose(`The gantry rejected "${command}" ${MAX_SENDS} times; check its cable.`);
  }

  /** As `send`, and resolves with the lines that came back. */
  async ask(command: string): Promise<string[]> {
    const heard = (this.heard = []);
    await this.send(command).finally(() => delete this.heard);
    return heard;
  }

  /** Writes a bare command ahead of everything, and fails whatever was waiting. Greet again afterwards. */
  interrupt(command: string, cause: Failure): void {
    if (this.loss) return;
    this.write(command);
    this.turn.abort(cause);
    this.turn = new AbortController();
    this.wake?.();
  }

  async close(): Promise<void> {
    this.lose('The connection to the gantry was closed.');
    await this.wire.close();
  }

  private async wasTaken(number: number, command: string, expectedMs: number, signal: AbortSignal): Promise<boolean> {
    let silences = 0;
    let positionSeen = false;
    let garbled = false;
    for (;;) {
      const reply = await this.next(this.timing.silenceMs + (silences === 0 ? expectedMs : 0), signal);
      if (!reply) {
        if (++silences > MAX_SILENCES) throw this.lose(`The gantry stopped answering after "${command}".`);
        // Marlin ignores a repeat of a line that it has, so the next number asks whether it has this one.
        this.write(frame(++this.lineNumber, 'M114'));
      } else if (reply.type === 'resend') {
        // The rejection has an `ok` of its own, which some forks leave out.
        await this.untilQuiet(signal);
        if (reply.lineNumber === number) return false;
        if (reply.lineNumber < number || reply.lineNumber > this.lineNumber) {
          throw this.lose(`The gantry asked for line ${reply.lineNumber} in place of line ${number}.`);
        }
        // It has the command and missed a probe. The command may still be running, so probe again.
        this.write(frame((this.lineNumber = reply.lineNumber), 'M114'));
      } else if (reply.type === 'unknown-command') {
        if (reply.command === command) throw this.lose(`The firmware does not know "${command}".`);
        garbled = true;
      } else if (reply.type === 'position') {
        positionSeen = true;
      } else if (reply.type === 'ok' && silences === 0) {
        return !garbled;
      } else if (reply.type === 'ok' && positionSeen) {
        // Earlier probes may have been waiting behind the command; their answers come now.
        await this.untilQuiet(signal);
        return true;
      }
    }
  }

  private async untilQuiet(signal: AbortSignal): Promise<void> {
    while (await this.next(this.timing.settleMs, signal));
  }

  /** Undefined after `waitMs` of silence. */
  private async next(waitMs: number, signal: AbortSignal): Promise<Reply | undefined> {
    if (this.replies.length === 0 && !signal.aborted) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, waitMs);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    signal.throwIfAborted();
    return this.replies.shift();
  }

  private receive(line: string): void {
    this.log.debug(`< ${line}`);
    this.heard?.push(line);
    const reply = parseReply(line);
    if (reply.type === 'chatter') return;
    if (reply.type === 'halted') this.lose(`The firmware halted ("${reply.text}"); switch it off and on.`);
    else if (reply.type === 'error') this.lose(`The firmware reported "${reply.text}".`);
    else if (reply.type === 'banner' && this.greeted) this.lose('The gantry restarted, and has lost its position.');
    else if (this.replies.push(reply) > 100) this.replies.shift();
    this.wake?.();
  }

  private write(line: string): void {
    if (this.loss) return;
    this.log.debug(`> ${line}`);
    this.wire.stream.write(`${line}\n`);
  }

  private lose(message: string): Failure {
    // Moves that are already queued would run on with nobody watching.
    if (this.greeted && this.wire.stream.writable) this.write('M410');
    this.loss ??= new Failure('gantry-fault', message);
    this.turn.abort(this.loss);
    this.declareLost(this.loss);
    this.wake?.();
    return this.loss;
  }
}
