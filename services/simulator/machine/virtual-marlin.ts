import { AXES, type Pose } from '../../../contracts/motion.ts';
import { eachAxis, type Mechanics } from './mechanics.ts';
import { MotionPlanner } from './motion-planner.ts';

const COMMAND_SLOTS = 4;
const KEEPALIVE_MS = 2000;
const STEPS_PER_MM: Pose = { xMm: 80, yMm: 80, zMm: 400 };
const letterOf = (axis: keyof Pose) => axis[0]!.toUpperCase();

/** One boot of Marlin 2.1 without its emergency parser, awkward habits included. */
export class VirtualMarlin {
  private readonly planner: MotionPlanner;
  private readonly unread: string[] = [];
  private readonly slots: string[] = [];
  private lastLine = 0;
  private relative = false;
  private speedMmPerS = 25;
  private halted = false;

  constructor(
    mechanics: Mechanics,
    private readonly print: (line: string) => void,
  ) {
    this.planner = new MotionPlanner(mechanics);
    this.say('start', 'Marlin 2.1.2.7');
  }

  receive(line: string): void {
    this.unread.push(line);
    this.fillSlots();
  }

  /** Resolves at rest. */
  async powerOff(): Promise<void> {
    this.halted = true;
    this.planner.quickStop();
    await this.planner.drain();
  }

  /** A stop is noticed as a line is read, and lines are read only while a slot is free. */
  private fillSlots(): void {
    while (!this.halted && this.slots.length < COMMAND_SLOTS && this.unread.length > 0) {
      const line = this.unread.shift()!.replace(/;.*/, '').trim();
      if (line === 'M410') this.planner.quickStop();
      if (line === 'M112') return this.kill();
      const command = line.startsWith('N') ? this.unwrap(line) : line;
      if (command && this.slots.push(command) === 1) void this.work();
    }
  }

  private unwrap(line: string): string | undefined {
    const star = line.lastIndexOf('*');
    const body = star < 0 ? line : line.slice(0, star);
    const command = body.replace(/^N-?\d*\s*/, '');
    const renumbers = command.startsWith('M110');
    const number = parseInt((renumbers ? /N(-?\d+)/.exec(command)?.[1] : undefined) ?? body.slice(1)) || 0;

    if (!renumbers && number !== this.lastLine + 1) {
      const isRepeat = number === this.lastLine || number === this.lastLine - 1;
      return isRepeat ? undefined : this.reject('Line Number is not Last Line Number+1');
    }
    if (star < 0) return this.reject('No Checksum with line number');
    const checksum = [...body].reduce((sum, character) => sum ^ character.charCodeAt(0), 0);
    if (parseInt(line.slice(star + 1)) !== checksum) return this.reject('checksum mismatch');
    this.lastLine = number;
    return command;
  }

  private reject(reason: string): undefined {
    this.unread.length = 0;
    this.say(`Error:${reason}, Last Line: ${this.lastLine}`, `Resend: ${this.lastLine + 1}`, 'ok');
  }

  private async work(): Promise<void> {
    while (!this.halted && this.slots.length > 0) {
      const keepAlive = setInterval(() => this.say('echo:busy: processing'), KEEPALIVE_MS);
      await this.execute(this.slots[0]!);
      clearInterval(keepAlive);
      this.say('ok');
      this.slots.shift();
      const hasMore = this.slots.length > 0;
      this.fillSlots();
      // Filling an empty queue has started another worker.
      if (!hasMore) return;
    }
  }

  private async execute(command: string): Promise<void> {
    const [, code, rest = ''] = /^([GM]\d+)([^*]*)/.exec(command) ?? [];
    const word = (letter: string) => {
      const text = new RegExp(`${letter}([-+]?(?:\\d+\\.?\\d*|\\.\\d+))`).exec(rest)?.[1];
      return text === undefined ? undefined : Number(text);
    };
    switch (code) {
      case 'G0':
      case 'G1': {
        const feed = word('F');
        if (feed && feed > 0) this.speedMmPerS = feed / 60;
        const from = this.planner.target;
        const to = eachAxis((axis) =>
          this.relative ? from[axis] + (word(letterOf(axis)) ?? 0) : (word(letterOf(axis)) ?? from[axis]),
        );
        return this.planner.move(to, this.speedMmPerS);
      }
      case 'G4':
        return this.planner.dwell(Math.max(0, word('P') ?? 1000 * (word('S') ?? 0)));
      case 'G28': {
        const named = AXES.filter((axis) => rest.includes(letterOf(axis)));
        await this.planner.home(named.length > 0 ? named : [...AXES]);
        return this.reportPosition();
      }
      case 'G90':
      case 'G91':
        this.relative = code === 'G91';
        return;
      case 'M110':
        this.lastLine = word('N') ?? this.lastLine;
        return;
      case 'M112':
        return this.kill();
      case 'M114':
        return this.reportPosition();
      case 'M115':
        return this.say(
          'FIRMWARE_NAME:Marlin 2.1.2.7 (Tablehand simulator) PROTOCOL_VERSION:1.0',
          'Cap:EMERGENCY_PARSER:0',
        );
      case 'M400':
        return this.planner.drain();
      case 'M410':
        this.planner.quickStop();
        return this.planner.drain();
      case 'G21':
      case 'M84':
        return;
      case undefined:
      default:
        return this.say(`echo:Unknown command: "${command.replace(/\*.*/, '')}"`);
    }
  }

  private reportPosition(): void {
    const { target } = this.planner;
    const mm = AXES.map((axis) => `${letterOf(axis)}:${target[axis].toFixed(2)}`);
    const steps = AXES.map((axis) => `${letterOf(axis)}:${Math.round(target[axis] * STEPS_PER_MM[axis])}`);
    this.say([...mm, 'E:0.00', 'Count', ...steps].join(' '));
  }

  private kill(): void {
    this.say('echo:M112 Shutdown', 'Error:Printer halted. kill() called!');
    void this.powerOff();
  }

  private say(...lines: string[]): void {
    if (!this.halted) for (const line of lines) this.print(line);
  }
}
