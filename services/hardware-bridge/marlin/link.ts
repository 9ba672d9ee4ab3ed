import { Failure } from '../../../contracts/failure.ts';
import { notHomed, type Pose } from '../../../contracts/motion.ts';
import type { Channel } from '../gcode/channel.ts';
import { type Link, parsePosition, refused, RESTARTED, stoppedAnswering } from '../gcode/link.ts';
import { frame, parseReply, type Reply } from './protocol.ts';

const MAX_SENDS = 10;
const MAX_SILENCES = 3;
/** Of Marlin's four command slots the command takes one, and one stays free, or a stop would not be read. */
const MAX_PROBES = 2;
/** Marlin's lines hold 96 bytes, number and checksum included. */
const MAX_COMMAND_LENGTH = 80;
/** What may follow a stop unanswered, and still fit into the 128 bytes of the receive buffer. */
const MAX_BLIND_BYTES = 72;
const MAX_BUSY_AFTER_STOP = 10;

const RENUMBER = 'M110 N0';
const HOMES = /^G(28|29|34)\b/;
const MOVES_NOTHING = /^(M400|M114|G4)\b/;
const TAKES_NO_TIME = /^(M42|M106|M107)\b/;

/** Marlin's line protocol: numbered lines, one in flight at a time, each run exactly once. */
export class MarlinLink implements Link {
  private lineNumber = 0;
  /** Sent, and not known to have ended. */
  private inFlight?: string;
  private stoppedHoming = false;
  private markers = 0;

  constructor(
    private readonly channel: Channel,
    private readonly safeState: string[],
  ) {
    channel.lastWords = () => this.stopText();
    channel.watch = (line) => {
      const reply = parseReply(line);
      if (reply?.type === 'banner') channel.lose(RESTARTED);
      if (reply?.type !== 'halted') return;
      const what = this.stoppedHoming ? 'was shut down, as nothing else ends its homing' : `halted ("${reply.text}")`;
      channel.lose(`The firmware ${what}; switch it off and on.`);
    };
  }

  async renumber(): Promise<void> {
    this.lineNumber = -1;
    await this.send(RENUMBER);
  }

  async send(command: string, patienceMs = 0): Promise<void> {
    for (const reply of (await this.ask(command, patienceMs)).map(parseReply)) {
      if (reply?.type === 'must-home') throw notHomed();
      if (reply?.type === 'error') throw refused(command, reply.text);
      if (reply?.type === 'unknown-command' && reply.command === command) throw refused(command, 'it does not know it');
    }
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
  async position(): Promise<Pose> {
    const pose = (await this.ask('M114')).map(parsePosition).findLast(Boolean);
    if (!pose) throw this.channel.lose('The gantry does not report its position as Marlin does.');
    return pose;
  }

  stop(): void {
    this.stoppedHoming = HOMES.test(this.inFlight ?? '');
    this.channel.writeOutOfTurn(this.stopText());
  }

  async recover(): Promise<boolean> {
    delete this.inFlight;
    // The answers to a stop cannot be counted: a line that arrives while M410 blocks may run twice, or be a Resend.
    // The first marker ends that time, and the second comes after all that it left behind.
    await this.untilMarker();
    await this.untilMarker();
    await this.renumber();
    return true;
  }

  /** Only a bare M410 or M112 is obeyed as it is read. */
  private stopText(): string {
    const command = this.inFlight ?? 'M400';
    // After M410, homing goes on with its next leg, or Marlin shuts down by itself because it missed the switch.
    if (HOMES.test(command)) return 'M410\nM112\n';
    const safe = this.safeState.filter((_, index, all) => all.slice(0, index + 1).join('\n').length < MAX_BLIND_BYTES);
    // A move that has been read, but not yet planned, outlasts the bare stop; one that waits its turn ends it.
    const again = MOVES_NOTHING.test(command) ? [] : [frame(this.lineNumber + 1, 'M410')];
    // That one blocks for another second, so whatever takes no time goes ahead of it.
    const rest = safe.every((line) => TAKES_NO_TIME.test(line)) ? [...safe, ...again] : [...again, ...safe];
    return `${['M410', ...rest].join('\n')}\n`;
  }

  /** A Marlin too old for M118 quotes it as an unknown command, which serves as well. */
  private async untilMarker(): Promise<void> {
    const { channel } = this;
    const marker = `tablehand-${++this.markers}-`;
    channel.write(`M118 ${marker}\n`);
    for (let busy = 0; busy < MAX_BUSY_AFTER_STOP; busy++) {
      const heard = await channel.next(
        (line) => (line.includes(marker) ? 'marker' : parseReply(line)?.type === 'busy' ? 'busy' : undefined),
        channel.timing.silenceMs,
      );
      if (heard === 'marker') await channel.hears(/^ok\b/, channel.timing.silenceMs);
      if (heard !== 'busy') return;
    }
    throw channel.lose('The gantry is still busy long after a stop; switch it off.');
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
        if (probesWaiting >= MAX_PROBES) continue;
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
        probesWaiting = Math.min(probesWaiting, MAX_PROBES - 1);
      }
    }
  }

  private writeNumbered(number: number, command: string): void {
    this.channel.write(`${frame(number, command)}\n`);
    this.lineNumber = number;
  }
}
