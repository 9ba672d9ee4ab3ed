import { Failure } from '../../../contracts/messages/failure.ts';
import { notHomed, type Pose } from '../../../contracts/rig/motion.ts';
import type { Channel } from '../gcode/channel.ts';
import { askPosition, endsMovesAtOnce, type Link, refused, stoppedAnswering } from '../gcode/link.ts';
import { parseReply } from './protocol.ts';

/** A shutdown also puts every output to its configured shutdown value. */
const STOP = 'M112\n';
/** Klipper never says that it is busy, and its host may be a loaded Raspberry Pi. */
const SILENCES = 3;
const RESTART_SILENCES = 5;
/** Some boards come back only at the second request. */
const RESTARTS = 2;

/** Klipper's virtual serial port, on which nothing is lost or garbled. */
export class KlipperLink implements Link {
  private isRestarting = false;
  private isShutDown = false;

  constructor(private readonly channel: Channel) {
    channel.watch = (line) => {
      const reply = parseReply(line);
      if (reply?.type !== 'state') return;
      this.isShutDown = reply.state !== 'Ready';
      if (!this.isShutDown || this.isRestarting) return;
      channel.lose(
        `Klipper has lost its position (its state is "${reply.state}"); see its log, and run FIRMWARE_RESTART in its console.`,
      );
    };
  }

  async send(command: string, patienceMs = 0): Promise<void> {
    for (const reply of (await this.ask(command, patienceMs)).map(parseReply)) {
      if (reply?.type === 'unknown-command') throw refused(command, 'it does not know it');
      if (reply?.type !== 'error') continue;
      if (/^Must home/.test(reply.text)) throw notHomed();
      if (!/^Move out of range/.test(reply.text)) throw refused(command, reply.text);
      throw new Failure('out-of-reach', `Klipper refused "${command}" as out of range; narrow the profile's travel.`);
    }
  }

  ask(command: string, patienceMs = 0): Promise<string[]> {
    const { channel } = this;
    return channel.record(async () => {
      channel.discardUnread();
      channel.write(`${command}\n`);
      const isAnswered = await channel.hears(/^ok\b/, patienceMs + SILENCES * channel.timing.silenceMs);
      if (!isAnswered) throw channel.lose(stoppedAnswering(command));
    });
  }

  position(): Promise<Pose> {
    return askPosition(this, this.channel, 'Klipper');
  }

  isAtRest(): Promise<boolean> {
    return endsMovesAtOnce(this.channel);
  }

  /** Once it has shut down, another stop would only undo a restart that somebody has asked for. */
  lastWords(): string {
    return this.isShutDown ? '' : STOP;
  }

  async untilAtRest(): Promise<void> {
    const { channel } = this;
    if (this.isShutDown || (await channel.hears(/^\/\/ Klipper state: Shutdown/, channel.timing.silenceMs))) return;
    throw new Error('Klipper did not shut down on M112.');
  }

  stop(): void {
    this.isRestarting = true;
    this.channel.writeOutOfTurn(STOP);
  }

  async recover(): Promise<boolean> {
    const { channel } = this;
    // M115 is answered in any state, and only after whatever was under way.
    channel.write('M115\n');
    if (!(await channel.hears(/FIRMWARE_NAME:/, SILENCES * channel.timing.silenceMs))) {
      throw channel.lose(stoppedAnswering('M112'));
    }
    for (let attempt = 0; attempt < RESTARTS; attempt++) {
      channel.write('FIRMWARE_RESTART\n');
      if (!(await channel.hears(/^\/\/ Klipper state: Ready/, RESTART_SILENCES * channel.timing.silenceMs))) continue;
      this.isRestarting = false;
      return false;
    }
    throw channel.lose(
      'Klipper did not come back after the stop; see its log, and run FIRMWARE_RESTART in its console.',
    );
  }
}
