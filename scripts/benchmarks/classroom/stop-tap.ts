import { once, EventEmitter } from 'node:events';
import { connect, createServer } from 'node:net';
import { listen } from '../../../lib/service/listen.ts';
import { sleep } from '../../../lib/work/waiting.ts';

/**
 * Sits in a rig's G-code link. At the simulator's speed a move is over before a stop could arrive, so from the move
 * that is to be stopped until the stop passes, the firmware's replies are held back: to the bridge it is still moving.
 */
export class StopTap {
  /** How many moves the bridge has sent. */
  moves = 0;
  private isArmed = false;
  private held?: (() => void)[];
  private readonly events = new EventEmitter();

  /** `lagMs` plants a fault: a stop that takes so much longer. */
  constructor(private readonly lagMs = 0) {}

  plugInto(gcodePort: number) {
    const server = createServer({ noDelay: true }, (host) => {
      const firmware = connect({ port: gcodePort, host: '127.0.0.1', noDelay: true });
      firmware.on('data', (bytes) => (this.held ? this.held.push(() => host.write(bytes)) : host.write(bytes)));
      host.on('data', (bytes) => {
        this.hear(bytes.toString());
        firmware.write(bytes);
      });
      host.on('error', () => undefined).on('close', () => firmware.destroy());
      firmware.on('error', () => undefined).on('close', () => host.destroy());
    });
    return listen(server, '127.0.0.1', 0);
  }

  /** Stops the next move across the table. Resolves with how long the stop took to pass, once it is confirmed. */
  async timeStop(stop: () => Promise<unknown>, signal: AbortSignal): Promise<number> {
    try {
      this.isArmed = true;
      await once(this.events, 'move', { signal });
      const askedAt = performance.now();
      const passing = once(this.events, 'stop', { signal }) as Promise<[number]>;
      const [[passedAt]] = await Promise.all([passing, this.lagMs ? sleep(this.lagMs).then(stop) : stop()]);
      return passedAt - askedAt;
    } finally {
      this.isArmed = false;
      this.release();
    }
  }

  private hear(text: string): void {
    if (/^M(410|112)$/m.test(text)) {
      this.events.emit('stop', performance.now());
      this.release();
    }
    if (/\bG[01] /.test(text)) this.moves++;
    if (!this.isArmed || !/\bG[01] .*[XY]/.test(text)) return;
    this.isArmed = false;
    this.held = [];
    this.events.emit('move');
  }

  private release(): void {
    for (const write of this.held ?? []) write();
    this.held = undefined;
  }
}
