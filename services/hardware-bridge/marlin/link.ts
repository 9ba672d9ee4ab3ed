import { Failure } from '../../../contracts/messages/failure.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import type { Channel } from '../gcode/channel.ts';
import { askPosition, AT_ONCE_MS, endsMovesAtOnce, type Link, RESTARTED, stoppedAnswering } from '../gcode/link.ts';
import { type QuickStop, RESTART } from './builds.ts';
import { frame, isAbout, parseReply, refusalIn, type Reply } from './protocol.ts';

const MAX_SENDS = 10;
const MAX_SILENCES = 3;
/** Of Marlin's four command slots the command takes one, and one stays free, or a stop would not be read. */
const MAX_PROBES = 2;
/** Marlin's lines hold 96 bytes, number and checksum included. */
const MAX_COMMAND_LENGTH = 80;
/** What may follow a stop unanswered, and still fit into the 128 bytes of the receive buffer. */
const MAX_BLIND_BYTES = 72;
/** Marlin says that it has halted, and steps on for 600 ms while that message goes out. */
export const STEPPING_AFTER_KILL_MS = 700;
/** Marlin 1.1.6 answers M410 at once, and then drops every move for 500 ms. */
export const DROPS_MOVES_MS = 600;

const RENUMBER = 'M110 N0';
export const HOMES = /^G(28|29|34)\b/;
const MOVES_NOTHING = /^(M400|M114|M105|M27|G4)\b/;
export const TAKES_NO_TIME = /^(M42|M106|M107)\b/;

export const pumpWarning = (safeState: string[]): string =>
  safeState.length > 0 ? ' Its outputs stay as they are, so the pump may run until then.' : '';

/** Marlin's line protocol: numbered lines, one in flight at a time, each run exactly once. */
export class MarlinLink implements Link {
  private lineNumber = 0;
  /** Sent, and not known to have ended. */
  private inFlight?: string;
  /** Why M112 was sent. */
  private killedBecause?: string;
  /** Once it has halted or restarted: resolves when it steps no more. */
  private killed?: Promise<void>;
  /** How long M410 may keep the firmware from answering; absent if it has no M410. */
  private quickStopMs?: number;
  private hasEcho = true;
  private markers = 0;

  constructor(
    private readonly channel: Channel,
    private readonly safeState: string[],
    private readonly quickStop: QuickStop,
  ) {
    this.quickStopMs = channel.timing.silenceMs;
    channel.watch = (line) => {
      const reply = parseReply(line);
      if (reply?.type === 'banner') {
        this.killed ??= Promise.resolve();
        channel.lose(RESTARTED);
      }
      if (reply?.type === 'error' && !isAbout(this.inFlight, reply.text))
        channel.log.warning(`The printer reports an error of its own, which no command caused: "${reply.text}".`);
      if (reply?.type !== 'halted') return;
      // A Marlin that has merely "stopped" after an error runs the moves that it has.
      if (/halted|kill\(\)/.test(reply.text)) this.killed ??= sleep(STEPPING_AFTER_KILL_MS);
      channel.needsReset = true;
      const what = this.killedBecause ? `was shut down, as ${this.killedBecause}` : `halted ("${reply.text}")`;
      channel.lose(
        `The firmware ${what}; unless it restarts by itself, switch it off and on.${pumpWarning(safeState)}`,
      );
    };
  }

  async renumber(): Promise<void> {
    this.lineNumber = -1;
    await this.send(RENUMBER);
  }

  /** Tries M410 on the idle machine. A plain `ok` proves nothing, so each real stop is confirmed all the same. */
  async learnHowToStop(): Promise<void> {
    if (this.quickStop !== 'unknown') return;
    const marker = this.nextMarker();
    this.hasEcho = (await this.ask(`M118 ${marker}`)).some((line) => line.includes(marker));
    const began = performance.now();
    const replies = (await this.ask('M410')).map(parseReply);
    // A bare M410 runs twice: as it is read, and in its turn.
    this.quickStopMs = AT_ONCE_MS + 2 * (performance.now() - began);
    if (replies.some((reply) => reply?.type === 'unknown-command')) delete this.quickStopMs;
    else await this.send(`G4 P${DROPS_MOVES_MS}`);
  }

  get hasQuickStop(): boolean {
    return this.quickStopMs !== undefined;
  }

  async send(command: string, patienceMs = 0): Promise<void> {
    const refusal = refusalIn(command, await this.ask(command, patienceMs));
    if (refusal) throw refusal;
  }

  async ask(command: string, patienceMs = 0): Promise<string[]> {
    if (command.length > MAX_COMMAND_LENGTH || (/M110/.test(command) && this.lineNumber >= 0)) {
      throw new Failure('bad-input', `Marlin is sent at most ${MAX_COMMAND_LENGTH} characters a line, and no M110.`);
    }
    const number = this.lineNumber + 1;
    for (let attempt = 0; attempt < MAX_SENDS; attempt++) {
      this.channel.discardUnread();
      this.writeNumbered(number, command);
      this.inFlight = command;
      const lines = await this.channel.record(async () => {
        if (await this.wasTaken(number, command, patienceMs)) delete this.inFlight;
      });
      if (this.inFlight === undefined) return lines;
      this.channel.log.warning(`Sending line ${number} again.`, { command });
    }
    throw this.channel.lose(`The gantry rejected "${command}" ${MAX_SENDS} times; check its cable.`);
  }

  /** In mid-move this is the end of the last queued move. */
  position(): Promise<Pose> {
    return askPosition(this, this.channel, 'Marlin');
  }

  isAtRest(): Promise<boolean> {
    return endsMovesAtOnce(this.channel);
  }

  stop(): void {
    if (this.outlastsQuickStop) this.killedBecause = 'nothing else ends its homing';
    else if (!this.hasQuickStop) this.killedBecause = 'it has no gentler way to stop';
    // If M112 has to follow, it is read only while a command slot is free.
    this.channel.writeOutOfTurn(this.stopText(this.quickStop === 'unknown' ? [] : this.safeState));
  }

  lastWords(): string {
    if (this.killed) return '';
    return this.stopText(this.safeState) + (this.quickStop === 'final' ? `${RESTART}\n` : '');
  }

  async untilAtRest(): Promise<void> {
    const { channel } = this;
    try {
      if (!this.killedBecause) {
        if (await this.confirmsQuickStop()) return;
        this.killedBecause = 'it did not confirm M410';
        channel.write('M112\n');
      }
      await channel.next(() => undefined, channel.timing.silenceMs);
      throw new Error('It did not halt on M112.');
    } catch (error) {
      if (!this.killed) throw error;
      await this.killed;
    }
  }

  async recover(): Promise<boolean> {
    delete this.inFlight;
    if (this.quickStop === 'final') {
      this.channel.write(`${RESTART}\n`);
      this.killed = Promise.resolve();
      throw this.channel.lose('The printer is restarting, since it would ignore every move after a stop.');
    }
    // The answers to a stop cannot be counted: a line that arrives while M410 blocks may run twice, or be a Resend.
    // One marker has ended that time, and this one comes after all that it left behind.
    if (!(await this.reachesMarker('', this.channel.timing.silenceMs)))
      throw this.channel.lose(stoppedAnswering('M410'));
    await this.renumber();
    if (this.quickStop === 'unknown') await this.send(`G4 P${DROPS_MOVES_MS}`);
    return this.quickStop === 'holds';
  }

  /** After M410, homing goes on with its next leg, or Marlin shuts down by itself because it missed the switch. */
  private get outlastsQuickStop(): boolean {
    return this.quickStop !== 'final' && HOMES.test(this.inFlight ?? '');
  }

  /** With a stop that may need M112 to follow it, one more slot stays free. */
  private get maxProbes(): number {
    return this.quickStop === 'unknown' ? MAX_PROBES - 1 : MAX_PROBES;
  }

  /** Only a bare M410 or M112 is obeyed as it is read. */
  private stopText(safeState: string[]): string {
    const command = this.inFlight ?? 'M400';
    if (!this.hasQuickStop) return 'M112\n';
    if (this.outlastsQuickStop) return 'M410\nM112\n';
    const safe = safeState.filter((_, index, all) => all.slice(0, index + 1).join('\n').length < MAX_BLIND_BYTES);
    // A move that has been read, but not yet planned, outlasts the bare stop; one that waits its turn ends it.
    const again = MOVES_NOTHING.test(command) ? [] : [frame(this.lineNumber + 1, 'M410')];
    // That one blocks for another second, so whatever takes no time goes ahead of it.
    const rest = safe.every((line) => TAKES_NO_TIME.test(line)) ? [...safe, ...again] : [...again, ...safe];
    return `${['M410', ...rest].join('\n')}\n`;
  }

  /** Only M400 tells that the queue is empty. It is sent once slots have come free, so that one is left for M112. */
  private async confirmsQuickStop(): Promise<boolean> {
    const patienceMs = this.quickStopMs!;
    // No stop ends a dwell, and M112 would leave a pump running.
    const [, unit, amount = 0] = /^G4 ([PS])([\d.]+)/.exec(this.inFlight ?? '') ?? [];
    const dwellMs = Number(amount) * (unit === 'S' ? 1000 : 1);
    if (!(await this.channel.hears(/^ok\b/, patienceMs + dwellMs))) return false;
    // What the stop itself had no slot for. After M112 it would be too late.
    const safe = this.quickStop === 'unknown' ? this.safeState.filter((line) => TAKES_NO_TIME.test(line)) : [];
    return this.reachesMarker(`${[...safe, 'M400'].join('\n')}\n`, patienceMs);
  }

  private nextMarker(): string {
    return `tablehand-${++this.markers}-`;
  }

  /**
   * Whether the lines `ahead` have run, with no more than `patienceMs` between answers. A Marlin too old for M118
   * quotes it as an unknown command, which serves as well; one that says nothing is asked for its name.
   */
  private async reachesMarker(ahead: string, patienceMs: number): Promise<boolean> {
    const { channel } = this;
    for (let attempt = 0; attempt < MAX_SENDS; attempt++) {
      const marker = this.hasEcho ? this.nextMarker() : 'FIRMWARE_NAME:';
      channel.write(`${ahead}${this.hasEcho ? `M118 ${marker}` : 'M115'}\n`);
      const parse = (line: string) =>
        line.includes(marker) ? 'marker' : ['ok', 'resend'].find((type) => type === parseReply(line)?.type);
      let heard;
      do heard = await channel.next(parse, patienceMs);
      while (heard === 'ok');
      // A Resend empties the receive buffer, and these lines may have been in it.
      if (heard === 'resend') continue;
      if (heard) await channel.hears(/^ok\b/, channel.timing.quietMs);
      return heard === 'marker';
    }
    return false;
  }

  private async wasTaken(number: number, command: string, patienceMs: number): Promise<boolean> {
    const { channel } = this;
    let patientUntil = performance.now() + patienceMs;
    let silences = 0;
    let hasProbed = false;
    let probesWaiting = 0;
    let hasReported = false;
    let isGarbled = false;
    for (;;) {
      const reply: Reply | undefined = await channel.next(parseReply, channel.timing.silenceMs);
      if (!reply) {
        if (hasProbed && hasReported) return true;
        if (++silences > MAX_SILENCES && performance.now() > patientUntil)
          throw channel.lose(stoppedAnswering(command));
        if (probesWaiting >= this.maxProbes) continue;
        // Marlin ignores a repeat of a line that it has, so the next number asks whether it has this one.
        this.writeNumbered(this.lineNumber + 1, 'M114');
        hasProbed = true;
        probesWaiting++;
      } else if (reply.type === 'busy') {
        // A firmware that says when it is busy needs no other excuse for silence.
        silences = patientUntil = 0;
      } else if (reply.type === 'resend') {
        // The rejection has an `ok` of its own, which some forks leave out.
        await channel.untilQuiet();
        if (reply.lineNumber === number || command === RENUMBER) return false;
        if (reply.lineNumber < number || reply.lineNumber > this.lineNumber + 1) {
          throw channel.lose(`The gantry asked for line ${reply.lineNumber} in place of ${number}; check its cable.`);
        }
        // It has the command, which may still be running, and missed a probe. The next silence asks again.
        this.lineNumber = reply.lineNumber - 1;
        probesWaiting = Math.max(0, probesWaiting - 1);
        hasProbed = true;
      } else if (reply.type === 'unknown-command') {
        isGarbled = reply.command !== command;
      } else if (reply.type === 'position') {
        hasReported = true;
        probesWaiting--;
      } else if (reply.type === 'ok' && !hasProbed) {
        // An `ok` ahead of the position that was asked for is left over from something else.
        if (command !== 'M114' || hasReported || isGarbled) return !isGarbled;
      } else if (reply.type === 'ok' && hasReported && probesWaiting <= 0) {
        await channel.untilQuiet();
        return true;
      } else if (reply.type === 'ok' && !hasReported) {
        // Whatever it answers has left its slot.
        probesWaiting = Math.min(probesWaiting, this.maxProbes - 1);
      }
    }
  }

  private writeNumbered(number: number, command: string): void {
    this.channel.write(`${frame(number, command)}\n`);
    this.lineNumber = number;
  }
}
