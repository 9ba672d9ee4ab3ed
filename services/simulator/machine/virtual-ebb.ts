import type { Mechanics } from '../../../lib/simulation/mechanics.ts';
import { lineReader, type Print, type VirtualFirmware } from './firmware.ts';

const STEPS_PER_MM = 80;
const MAX_STEPS_PER_MS = 25;
const PUMP_PIN = 'B,3';

interface Command {
  ms: number;
  steps?: [number, number];
  begin?: () => void;
}

/** One boot of an AxiDraw's EiBotBoard, with firmware 2.8.1. One belt joins both motors, and there are no switches. */
export class VirtualEbb implements VirtualFirmware {
  readonly receive = lineReader((line) => {
    if (line) this.unread.push(line.replace(/[^ -~]/g, '').toUpperCase());
    this.read();
  });
  /** What `QC` reads of the motors' power. */
  supply = 300;
  private readonly unread: string[] = [];
  private running?: { command: Command; stop: AbortController; ended: Promise<void> };
  private waiting?: Command;
  /** Read, and holding up all that follows until there is room for it. */
  private stuck?: Command;
  private isStopping = false;
  private isOff = false;
  private zero: [number, number] = [0, 0];

  constructor(
    private readonly mechanics: Mechanics,
    private readonly print: Print,
  ) {
    this.zero = this.counts();
    Object.assign(mechanics.outputs, { pump: 0, spindle: 0 });
  }

  async powerOff(): Promise<void> {
    this.isOff = true;
    this.running?.stop.abort();
    await this.running?.ended;
  }

  private counts(): [number, number] {
    const { xMm, yMm } = this.mechanics.motorPosition();
    return [
      Math.round((xMm - yMm) * STEPS_PER_MM) - this.zero[0],
      Math.round((xMm + yMm) * STEPS_PER_MM) - this.zero[1],
    ];
  }

  private read(): void {
    while (!this.isOff && !this.stuck && !this.isStopping && this.unread.length > 0) this.execute(this.unread.shift()!);
  }

  private execute(line: string): void {
    const [name = '', ...words] = line.split(',');
    const [first = NaN, second = 0, third = 0] = words.map(Number);
    const { outputs } = this.mechanics;
    switch (name) {
      case 'V':
        return this.say('EBBv13_and_above EB Firmware Version 2.8.1');
      case 'QM':
        return this.reportMotion();
      case 'QS':
        return this.say(this.counts().join(), 'OK');
      case 'QC':
        return this.say(`0394,${String(this.supply).padStart(4, '0')}`, 'OK');
      case 'CU':
      case 'SC':
        return this.say('OK');
      case 'PO':
        if (words.slice(0, 2).join() === PUMP_PIN) outputs.pump = third;
        return this.say('OK');
      case 'EM':
        return this.queue({ ms: 0, begin: () => this.enableMotors() });
      case 'SP':
        return this.queue({ ms: second, begin: () => (outputs.spindle = Number(first === 0)) });
      case 'SM':
        return this.move(first, [second, third]);
      case 'ES':
        return void this.stop();
      default: {
        const letters = name.slice(0, 2);
        return this.say(`!8 Err: Unknown command '${letters}:${Buffer.from(letters).toString('hex').toUpperCase()}'`);
      }
    }
  }

  private reportMotion(): void {
    const [first, second] = this.running?.command.steps ?? [];
    this.say(['QM', ...[this.running, first, second, this.waiting].map((flag) => Number(!!flag))].join());
  }

  private enableMotors(): void {
    const [first, second] = this.counts();
    this.zero = [this.zero[0] + first, this.zero[1] + second];
    this.mechanics.outputs.motorsOffAt = Infinity;
  }

  private move(ms: number, steps: [number, number]): void {
    if (!(ms > 0) || ![ms, ...steps].every(Number.isInteger)) return this.say('!6 Err: Invalid parameter value');
    const tooFast = steps.findIndex((count) => Math.floor(Math.abs(count) / ms) > MAX_STEPS_PER_MS);
    if (tooFast >= 0) return this.say(`!0 Err: <axis${tooFast + 1}> step rate > 25K steps/second.`);
    this.queue(steps.some(Boolean) ? { ms, steps } : { ms });
  }

  /** It ends moves, but neither a delay nor a move of the pen. */
  private async stop(): Promise<void> {
    const moving = this.running?.command.steps && this.running;
    const answer = `${Number(!!(moving ?? this.waiting?.steps))},0,0,0,0`;
    if (this.waiting?.steps) delete this.waiting;
    this.isStopping = true;
    moving?.stop.abort();
    await moving?.ended;
    this.isStopping = false;
    this.say(answer, 'OK');
    this.read();
  }

  private queue(command: Command): void {
    if (this.waiting) return void (this.stuck = command);
    this.waiting = command;
    this.say('OK');
    if (!this.running) this.runNext();
  }

  private runNext(): void {
    const { waiting: command, stuck, mechanics } = this;
    this.running = this.waiting = this.stuck = undefined;
    if (!command || this.isOff) return;
    command.begin?.();
    const [first, second] = command.steps ?? [0, 0];
    const { xMm, yMm, zMm } = mechanics.motorPosition();
    const to = { xMm: xMm + (first + second) / 2 / STEPS_PER_MM, yMm: yMm + (second - first) / 2 / STEPS_PER_MM, zMm };
    const stop = new AbortController();
    const ended = mechanics.glide(to, command.ms, stop.signal).then(() => {
      this.runNext();
      this.read();
    });
    this.running = { command, stop, ended };
    if (stuck) this.queue(stuck);
  }

  private say(...lines: string[]): void {
    if (!this.isOff) for (const line of lines) this.print(`${line}\r`);
  }
}
