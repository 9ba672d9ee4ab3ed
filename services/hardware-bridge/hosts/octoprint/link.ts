import { Failure } from '../../../../contracts/messages/failure.ts';
import type { Pose } from '../../../../contracts/rig/motion.ts';
import { sleep } from '../../../../lib/work/waiting.ts';
import type { Channel } from '../../gcode/channel.ts';
import type { Identity } from '../../gcode/identify.ts';
import {
  AT_ONCE_MS,
  type Link,
  parsePosition,
  refused,
  RESTARTED,
  stoppedAnswering,
  UNHURRIED_MS,
} from '../../gcode/link.ts';
import { type QuickStop, quickStopOf, RESTART } from '../../marlin/builds.ts';
import { DROPS_MOVES_MS, HOMES, pumpWarning, STEPPING_AFTER_KILL_MS, TAKES_NO_TIME } from '../../marlin/link.ts';
import { parseReply, refusalIn } from '../../marlin/protocol.ts';
import { SIGNS } from './push.ts';

/** OctoPrint is slow to pass lines on while its computer is busy, as with rendering a time-lapse. */
const SILENCES = 6;
/** Marlin cannot refuse these. */
const ALWAYS_TAKEN = ['G4 P', 'G21', 'G90', 'M84 S', 'M400'];
/** For a G1 that moves nothing. */
const ANY_FEED = 'F1500.000';
/** A tap goes down, creeps and comes up. */
const MAX_UNANSWERED_MOVES = 3;
/** The terminal is pushed every 500 ms. */
const TERMINAL_MS = 1000;
/** Marlin 2.1 stands still for a second after M410, and only then misses its switch and halts. */
const HOMING_HALTS_MS = 1200;
const RECONNECT_MS = 15_000;

/** What a firmware may refuse about a command: each axis of a move, or else its code and all but its amounts. */
const shapesOf = (command: string): string[] =>
  (command.startsWith('G1 ') && command.match(/[XYZ]/g)) || [command.replace(/ (S|(?<=^G4 )P)[\d.]+/g, ' $1')];
const after = (sign: string, line: string) => (line.startsWith(`${sign} `) ? line.slice(sign.length + 1) : undefined);
const positionIn = (line: string) => parsePosition(after(SIGNS.position, line) ?? '');

/** Lines for OctoPrint, and how to know the answer that ends them. */
interface Exchange<Answer> {
  lines: string[];
  read: (line: string) => Answer | undefined;
}

/**
 * Marlin behind OctoPrint. Nothing can be taken back out of OctoPrint's queue, and whatever is in it runs after a stop,
 * so but for the moves of one tap, a line is handed over only when those before it have been answered.
 */
export class OctoPrintLink implements Link {
  hasQuickStop = true;
  private quickStop: QuickStop = 'unknown';
  /** The shapes of commands that the terminal has shown to be taken. These are not waited for there again. */
  private taken = new Set(ALWAYS_TAKEN);
  private reportsUnasked = false;
  private tags = 0;
  private unansweredMoves = 0;
  private inFlight?: string;
  /** The command that the terminal showed last, and its answer so far. */
  private shown?: { command: string; lines: string[] };
  private killedBecause?: string;
  private isClosedByStop = false;
  private killed?: Promise<void>;

  constructor(
    private readonly channel: Channel,
    private readonly server: { reconnect(signal: AbortSignal): Promise<void> },
    private readonly safeState: string[] = [],
  ) {
    channel.watch = (line) => this.watch(line);
  }

  /** Tries M410 on the idle machine. */
  async learnHowToStop(identity: Identity): Promise<void> {
    this.quickStop = quickStopOf(identity);
    this.reportsUnasked = identity.lines.includes('Cap:AUTOREPORT_POS:1');
    if (this.quickStop !== 'unknown') return;
    this.hasQuickStop = !refusalIn('M410', await this.ask('M410'));
    if (this.hasQuickStop) await this.askAll([`G4 P${DROPS_MOVES_MS}`]);
  }

  async send(command: string, patienceMs = 0): Promise<void> {
    if (!this.isTaken(command)) {
      const refusal = refusalIn(command, await this.askAll([command], patienceMs));
      if (refusal) throw refusal;
      if (!HOMES.test(command)) for (const shape of shapesOf(command)) this.taken.add(shape);
    } else if (this.mayGoUnanswered(command)) {
      this.channel.write(`${command}\n`);
      this.unansweredMoves++;
    } else {
      await this.exchange(command, this.withReport(command), patienceMs);
    }
  }

  ask(command: string, patienceMs = 0): Promise<string[]> {
    // OctoPrint expects no "ok" for other lines, and would lose count.
    if (/^[GMT]\d/.test(command)) return this.askAll([command], patienceMs);
    return Promise.reject(
      new Failure('bad-input', 'Through OctoPrint, a line begins with a G, M or T code, in capitals.'),
    );
  }

  /** With the answers, as the terminal shows them. */
  async askAll(commands: string[], patienceMs = 0): Promise<string[]> {
    const lines: string[] = [];
    let isOurs = false;
    let answers = 0;
    const read = (line: string) => {
      if (after(SIGNS.suppressed, line) === commands[answers])
        throw refused(commands[answers]!, 'OctoPrint holds it back');
      if (after(SIGNS.sentLast, line) === commands[answers]) isOurs = true;
      if (!isOurs || line.startsWith('@')) return undefined;
      lines.push(line);
      isOurs = parseReply(line)?.type !== 'ok';
      return (!isOurs && ++answers === commands.length) || undefined;
    };
    await this.exchange(commands[0]!, { lines: commands, read }, patienceMs);
    return lines;
  }

  /** In mid-move this is the end of the last queued move. */
  position(): Promise<Pose> {
    return this.exchange('M114', this.withReport(), this.quickStop === 'holds' ? 0 : UNHURRIED_MS);
  }

  /** The position of a machine that we are not moving, without touching the feed rate of whoever is. */
  glance(): Promise<Pose> {
    return this.exchange('M114', { lines: ['M114'], read: positionIn }, 0);
  }

  async isAtRest(): Promise<boolean> {
    const { lines, read } = this.withReport('M400');
    this.channel.write(`${lines.join('\n')}\n`);
    return !!(await this.channel.next(read, AT_ONCE_MS));
  }

  stop(): void {
    if (this.outlastsQuickStop) this.killedBecause = 'nothing else ends its homing';
    else if (!this.hasQuickStop) this.killedBecause = 'it has no gentler way to stop';
    this.channel.writeOutOfTurn(this.killedBecause && this.quickStop !== 'holds' ? 'M112\n' : 'M410\n');
  }

  lastWords(): string {
    if (this.killed) return '';
    if (!this.hasQuickStop || this.outlastsQuickStop) return 'M112\n';
    return `${['M410', ...this.safeState, ...(this.quickStop === 'final' ? [RESTART] : [])].join('\n')}\n`;
  }

  async untilAtRest(): Promise<void> {
    const { channel } = this;
    try {
      if (!this.killedBecause && (await this.confirmsQuickStop())) return;
      if (this.killedBecause && this.quickStop === 'holds') await channel.next(() => undefined, HOMING_HALTS_MS);
      if (!this.killedBecause || this.quickStop === 'holds') channel.write('M112\n');
      this.killedBecause ??= 'it did not confirm M410';
      await channel.next(() => undefined, channel.timing.silenceMs);
      throw new Error('OctoPrint did not pass M112 on.');
    } catch (error) {
      if (this.killed) return this.killed;
      if (!this.isClosedByStop) throw error;
    }
    await this.server.reconnect(AbortSignal.timeout(RECONNECT_MS)).catch(() => {
      throw new Error('OctoPrint has sent M112 and closed the port, and the firmware has not answered since.');
    });
  }

  async recover(): Promise<boolean> {
    delete this.inFlight;
    this.unansweredMoves = 0;
    if (this.quickStop === 'holds') return true;
    if (this.quickStop === 'final') {
      this.channel.write(`${RESTART}\n`);
      this.killed = Promise.resolve();
      throw this.channel.lose(
        'The printer is restarting, since it would ignore every move after a stop; press Connect in OctoPrint.',
      );
    }
    await this.askAll([`G4 P${DROPS_MOVES_MS}`]);
    this.taken = new Set(ALWAYS_TAKEN);
    return false;
  }

  private isTaken(command: string): boolean {
    return shapesOf(command).every((shape) => this.taken.has(shape));
  }

  private get outlastsQuickStop(): boolean {
    return this.quickStop !== 'final' && HOMES.test(this.inFlight ?? '');
  }

  /**
   * The terminal is too slow to wait for, but OctoPrint announces a position at once, so M114 follows the command.
   * The last digit of a feed rate tells this report from others. Marlin has four slots for lines, and a stop must find one
   * free, so the rate gets a line of its own behind the command only where reports also come unasked.
   */
  private withReport(command?: string): Exchange<Pose> {
    const tagged = (move: string) => `${move.slice(0, -1)}${1 + (this.tags++ % 9)}`;
    const isOwnTag = !this.reportsUnasked && /^G1 .* F\d+\.\d{3}$/.test(command ?? '');
    const tag = tagged(isOwnTag ? command! : `G1 ${ANY_FEED}`);
    const others = command && !isOwnTag ? [command] : [];
    const feed = tag.split(' ').at(-1)!;
    return {
      lines: [...(this.reportsUnasked ? [...others, tag] : [tag, ...others]), 'M114'],
      // While a file on the card is selected, OctoPrint gives no rate.
      read: (line) => (line.endsWith(` ${feed}`) || line.endsWith(' F') ? positionIn(line) : undefined),
    };
  }

  /** The wait for an answer would hold a tap on the screen, the more so where M114 waits for the end of the moves. */
  private mayGoUnanswered(move: string): boolean {
    return move.startsWith('G1 Z') && this.unansweredMoves < MAX_UNANSWERED_MOVES;
  }

  private async confirmsQuickStop(): Promise<boolean> {
    const { channel } = this;
    const patienceMs = channel.timing.silenceMs;
    // A move that waited for room outlasts the stop. A second one follows as soon as it has been planned.
    if (this.unansweredMoves > 0 || this.inFlight?.startsWith('G1 ')) {
      channel.discardUnread();
      channel.write('M114\n');
      await channel.next(positionIn, patienceMs);
      channel.write('M410\n');
    }
    // If the answer comes too late, M112 follows, and would leave a pump running.
    const safe = this.safeState.filter((line) => TAKES_NO_TIME.test(line));
    // The stop has put OctoPrint's count of answers ahead, so only an answer that names itself can be trusted.
    channel.write(`${[...safe, 'M400', 'M115'].join('\n')}\n`);
    let isAsked = false;
    const isAnswer = (line: string) => {
      isAsked ||= after(SIGNS.sentLast, line) === 'M115';
      return (isAsked && line.includes('FIRMWARE_NAME:')) || undefined;
    };
    return (await channel.next(isAnswer, patienceMs + TERMINAL_MS)) ?? false;
  }

  private async exchange<Answer>(
    command: string,
    { lines, read }: Exchange<Answer>,
    patienceMs: number,
  ): Promise<Answer> {
    const { channel } = this;
    const silentMs = SILENCES * channel.timing.silenceMs;
    let deadline = performance.now() + patienceMs + silentMs;
    const readOrWait = (line: string) => {
      if (parseReply(line)?.type === 'busy') deadline = Math.max(deadline, performance.now() + silentMs);
      return read(line);
    };
    channel.discardUnread();
    channel.write(`${lines.join('\n')}\n`);
    this.inFlight = command;
    while (performance.now() < deadline) {
      const answer = await channel.next(readOrWait, deadline - performance.now());
      if (answer === undefined) continue;
      delete this.inFlight;
      this.unansweredMoves = 0;
      return answer;
    }
    throw channel.lose(stoppedAnswering(command));
  }

  private watch(line: string): void {
    const { channel } = this;
    const sent = after(SIGNS.sent, line) ?? after(SIGNS.sentLast, line);
    if (sent) this.shown = { command: sent, lines: [] };
    const reply = parseReply(line);
    if (reply?.type === 'banner') {
      this.killed ??= Promise.resolve();
      channel.lose(RESTARTED);
    }
    if (reply?.type === 'halted' && /halted|kill\(\)/.test(reply.text)) this.killed ??= sleep(STEPPING_AFTER_KILL_MS);
    const unconnected = after(SIGNS.unconnected, line);
    this.isClosedByStop ||= !!unconnected && !!this.killedBecause;
    if (reply?.type === 'halted' || this.isClosedByStop) {
      const what = this.killedBecause ? `was shut down, as ${this.killedBecause}` : `halted ("${line}")`;
      channel.lose(
        `The firmware ${what}; switch it off and on, and press Connect in OctoPrint.${pumpWarning(this.safeState)}`,
      );
    }
    if (unconnected) channel.lose(unconnected);
    this.shown?.lines.push(line);
    if (reply?.type !== 'ok' || !this.shown) return;
    const { command, lines } = this.shown;
    delete this.shown;
    // Nobody has waited for this answer, and the command has been taken for done.
    const refusal = this.isTaken(command) && refusalIn(command, lines);
    if (refusal) channel.lose(refusal.message);
  }
}
