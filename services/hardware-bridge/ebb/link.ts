import type { EbbMotors } from '../../../contracts/rig/devices.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { DIALECTS } from '../../../lib/machine/dialects.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import type { Channel } from '../gcode/channel.ts';
import { type Link, refused, stoppedAnswering } from '../gcode/link.ts';
import { Glide, poseAt, slicesOfDwell } from './steps.ts';

/**
 * The board holds one command besides the one that runs, and reads no further until there is room. Lines that wait in
 * the cable bridge a stall of this process, and delay a stop by as much.
 */
const MAX_UNANSWERED = 3;
const POLL_MS = 2;

const ERROR = /!\d Err:/;
const DWELL = /^SM,(\d+),0,0$/;
/** These are answered with one line, and no OK. */
const BARE_QUERY = /^(V|QM|QG|I|A|PI|MR)(,|$)/i;
const AT_REST = /^QM,0,0,0,0$/;

interface Exchange {
  command: string;
  isSlice: boolean;
  answer: string[];
  isOver: boolean;
}

/** An EiBotBoard's protocol. The queue of moves is kept here, and fed to the board as it answers. */
export class EbbLink implements Link {
  private queued: Iterator<string>[] = [];
  private readonly unanswered: Exchange[] = [];
  private stopping?: Exchange;

  constructor(
    private readonly channel: Channel,
    private readonly motors: EbbMotors,
    private readonly penUp: string[],
    private readonly safeState: string[],
  ) {
    channel.watch = (line) => this.hear(line);
  }

  /** A move that leads straight on from the last one joins it, if that has not all been sent. */
  move(from: Pose, to: Pose, speedMmPerS: number): void {
    const last = this.queued.at(-1);
    // Fails if the task has been interrupted.
    this.channel.write('');
    if (!(last instanceof Glide && last.goOnTo(to, speedMmPerS)))
      this.enqueue(new Glide(from, to, speedMmPerS, this.motors));
  }

  async send(command: string, patienceMs = 0): Promise<void> {
    const dwell = DWELL.exec(command);
    if (dwell) {
      this.channel.write('');
      if (Number(dwell[1]) > 0) this.enqueue(slicesOfDwell(Number(dwell[1])));
      return;
    }
    await this.until(() => this.queued.length === 0, command);
    if (command === DIALECTS.ebb.settle) return this.untilIdle(patienceMs);
    const error = (await this.ask(command, patienceMs)).find((line) => ERROR.test(line));
    if (error) throw refused(command, error);
  }

  async ask(command: string, patienceMs = 0): Promise<string[]> {
    this.channel.write(`${command}\n`);
    const exchange = this.expect(command);
    await this.until(() => exchange.isOver, command, patienceMs);
    // One mistake may be reported twice.
    if (exchange.answer.some((line) => ERROR.test(line))) await this.channel.untilQuiet();
    return exchange.answer;
  }

  /** As the steps that it has made add up, even in mid-move. */
  async position(): Promise<Pose> {
    const [, first, second] = /^(-?\d+),(-?\d+)$/.exec((await this.ask('QS'))[0]!) ?? [];
    if (!first) throw this.channel.lose('The gantry does not report its position as an EiBotBoard does.');
    return poseAt([Number(first), Number(second)], this.motors);
  }

  /** Its stop does no harm, so there is no need to know. */
  isAtRest(): Promise<boolean> {
    return Promise.resolve(false);
  }

  stop(): void {
    this.queued = [];
    this.channel.writeOutOfTurn('ES\n');
    this.stopping = this.expect('ES');
  }

  lastWords(): string {
    this.queued = [];
    return ['ES', ...this.safeState, ...this.penUp, ''].join('\n');
  }

  async untilAtRest(): Promise<void> {
    await this.until(() => this.stopping!.isOver, 'ES');
    await this.untilIdle(0);
  }

  /** A stop leaves the pen where it is, which may be on the screen. */
  async recover(): Promise<boolean> {
    for (const command of this.penUp) await this.send(command);
    return true;
  }

  private async untilIdle(patienceMs: number): Promise<void> {
    const deadline = performance.now() + patienceMs + this.channel.timing.silenceMs;
    while (!AT_REST.test((await this.ask('QM'))[0]!)) {
      if (performance.now() > deadline) throw this.channel.lose('The gantry does not come to rest; cut its power.');
      await sleep(POLL_MS);
    }
  }

  /** Every line that arrives shows that the board is still there. */
  private async until(isDone: () => boolean, command: string, patienceMs = 0): Promise<void> {
    const { channel } = this;
    channel.discardUnread();
    while (!isDone()) {
      if (!(await channel.hears(/./, patienceMs + channel.timing.silenceMs)))
        throw channel.lose(stoppedAnswering(command));
    }
  }

  private expect(command: string, isSlice = false): Exchange {
    const exchange = { command, isSlice, answer: [], isOver: false };
    this.unanswered.push(exchange);
    return exchange;
  }

  private hear(line: string): void {
    const [exchange] = this.unanswered;
    if (!exchange) return;
    exchange.answer.push(line);
    if (line !== 'OK' && !ERROR.test(line) && !BARE_QUERY.test(exchange.command)) return;
    exchange.isOver = true;
    this.unanswered.shift();
    if (exchange.isSlice && line !== 'OK') this.channel.lose(refused(exchange.command, line).message);
    this.feed();
  }

  private enqueue(slices: Iterator<string>): void {
    this.queued.push(slices);
    this.feed();
  }

  private feed(): void {
    while (this.queued.length > 0 && this.unanswered.length < MAX_UNANSWERED) {
      const slice = this.queued[0]!.next();
      if (slice.done) {
        this.queued.shift();
        continue;
      }
      this.channel.writeOutOfTurn(`${slice.value}\n`);
      this.expect(slice.value, true);
    }
  }
}
