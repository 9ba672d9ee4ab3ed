import { connect, createServer, type Socket } from 'node:net';
import { listen } from '../../../lib/service/listen.ts';
import { BED_MM, HEIGHT_MM } from '../../../lib/simulation/mechanics.ts';
import { sleep } from '../../../lib/work/waiting.ts';

const LIMITS_MM: Record<string, number> = { X: BED_MM, Y: BED_MM, Z: HEIGHT_MM };
const DAMAGED_SHARE = 0.3;

/** The G-code link, which can be pulled out or be noisy. It also checks each move that the bridge sends. */
export class Cable {
  private readonly sockets = new Set<Socket>();
  private isCut = false;
  private isNoisy = false;
  damagedChunks = 0;
  checkedMoves = 0;

  constructor(
    private readonly random: { next(): number },
    private readonly complain: (violation: string) => void,
  ) {}

  plugInto(gcodePort: number) {
    const server = createServer({ noDelay: true }, (host) => {
      if (this.isCut) return void host.destroy();
      const machine = connect({ port: gcodePort, host: '127.0.0.1', noDelay: true });
      this.carry(host, machine);
      this.carry(machine, host);
      let rest = '';
      host.on('data', (bytes) => {
        const lines = (rest + bytes.toString('latin1')).split('\n');
        rest = lines.pop()!;
        for (const line of lines) this.check(line);
      });
    });
    return listen(server, '127.0.0.1', 0);
  }

  async cut(ms: number): Promise<void> {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
    await sleep(ms);
    this.isCut = false;
  }

  /** In both directions, bits flip and bytes go missing. */
  async corrupt(ms: number): Promise<void> {
    this.isNoisy = true;
    await sleep(ms);
    this.isNoisy = false;
  }

  private carry(from: Socket, to: Socket): void {
    this.sockets.add(from);
    from.on('data', (bytes) =>
      to.write(this.isNoisy && this.random.next() < DAMAGED_SHARE ? this.damage(bytes) : bytes),
    );
    from.on('error', () => undefined);
    from.on('close', () => {
      this.sockets.delete(from);
      to.end();
    });
  }

  private damage(bytes: Buffer): Buffer {
    this.damagedChunks++;
    const at = Math.floor(this.random.next() * bytes.length);
    const flipped = this.random.next() < 0.7 ? [bytes[at]! ^ (1 << Math.floor(7 * this.random.next()))] : [];
    return Buffer.from([...bytes.subarray(0, at), ...flipped, ...bytes.subarray(at + 1)]);
  }

  /** The firmware's soft endstops would hide a target beyond the travel. The driver sends only absolute ones. */
  private check(line: string): void {
    if (!/\bG[01] /.test(line)) return;
    this.checkedMoves++;
    for (const [, axis, mm] of line.matchAll(/ ([XYZ])(-?[\d.]+)/g)) {
      if (Number(mm) < 0 || Number(mm) > LIMITS_MM[axis!]!) this.complain(`"${line}" leaves the travel.`);
    }
  }
}
