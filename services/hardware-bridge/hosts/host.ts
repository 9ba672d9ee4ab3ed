import { PassThrough } from 'node:stream';
import type { HostGantry } from '../../../contracts/rig/devices.ts';
import type { Timing } from '../../../lib/machine/gantry.ts';
import type { Log } from '../../../lib/service/log.ts';
import { Channel } from '../gcode/channel.ts';
import type { Driver } from '../gcode/gantry.ts';
import type { HostApi } from './api.ts';
import { HostLookout } from './lookout.ts';

/** How long a printer must have been left in peace before it counts as free, in silences. */
const VISIT_SILENCES = 3;

/** A connection to a print server, which carries the lines of a channel in place of a serial port. */
export abstract class Host {
  readonly channel: Channel;
  readonly lookout: HostLookout;
  /** The server still tells what the printer does, which it may after the channel is lost. */
  isListening = true;
  private readonly input = new PassThrough();

  constructor(
    protected readonly api: HostApi,
    log: Log,
    timing: Timing,
  ) {
    const write = (text: string) => this.carry(text.trimEnd().split('\n'));
    this.channel = new Channel({ input: this.input, write, close: () => this.hangUp() }, log, timing);
    this.lookout = new HostLookout(VISIT_SILENCES * timing.silenceMs);
  }

  /** Sends the printer nothing. Afterwards the lookout knows whether it is in use. */
  abstract open(): Promise<void>;
  abstract startDriver(settings: HostGantry, safeState: string[]): Promise<Driver>;
  protected abstract carry(lines: string[]): void;
  /** What was carried before still goes out. */
  protected abstract hangUp(): Promise<void>;

  protected hear(...lines: string[]): void {
    this.input.write(`${lines.join('\n')}\n`);
  }

  protected end(why: string): void {
    this.isListening = false;
    this.channel.lose(why);
  }
}
