import { clamp } from '../../../contracts/messages/geometry.ts';
import { AXES, type Pose } from '../../../contracts/rig/motion.ts';
import { letterOf } from '../../../contracts/jobs/narration.ts';
import { BUILDS } from '../../../lib/simulation/builds.ts';
import { eachAxis, type Mechanics } from '../../../lib/simulation/mechanics.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import {
  axesIn,
  labelled,
  lineReader,
  type Print,
  type PrinterWork,
  targetIn,
  temperatures,
  TRAVEL_MM,
  type VirtualFirmware,
  wordIn,
} from './firmware.ts';
import { MotionPlanner } from './motion-planner.ts';

const COMMAND_SLOTS = 4;
const PLANNER_BLOCKS = 16;
const SERVOS = 4;
const KEEPALIVE_MS = 2000;
const STEPS_PER_MM: Pose = { xMm: 80, yMm: 80, zMm: 400 };

// These pass faster in a simulator that is sped up.
const FIRST_MOVE_DELAY_MS = 100;
const QUICK_STOP_MS = 1000;
const FAN_LAG_MS = 100;
const STEPPING_AFTER_KILL_MS = 600;

/** One boot of Marlin 2.1 without its emergency parser, awkward habits included. */
export class VirtualMarlin implements VirtualFirmware {
  readonly receive = lineReader((line) => {
    this.unread.push(line);
    this.fillSlots();
  });
  readonly otherWork: PrinterWork = {};
  private readonly planner: MotionPlanner;
  private readonly unread: string[] = [];
  private readonly slots: string[] = [];
  /** Marlin has one buffer for the line that it reads. */
  private lastRead = '';
  private lastLine = 0;
  private isWorking = false;
  private stopping?: Promise<void>;
  private isRelative = false;
  private speedMmPerS = 25;
  private idleTimeoutMs = 120_000;
  private isHalted = false;

  constructor(
    private readonly mechanics: Mechanics,
    private readonly print: Print,
    private readonly softLimits = TRAVEL_MM,
  ) {
    this.planner = new MotionPlanner(mechanics, PLANNER_BLOCKS, FIRST_MOVE_DELAY_MS);
    mechanics.outputs.pump = 0;
    this.say('start', 'Marlin 2.1.2.7');
  }

  async powerOff(): Promise<void> {
    this.isHalted = true;
    this.planner.quickStop();
    await this.planner.drain();
  }

  /** A stop is noticed as a line is read, and lines are read only while a slot is free. */
  private fillSlots(): void {
    while (!this.isHalted && this.slots.length < COMMAND_SLOTS && this.unread.length > 0) {
      const line = this.unread.shift()!.replace(/;.*/, '').trim();
      const command = line.startsWith('N') ? this.unwrap(line) : line;
      if (!command) continue;
      this.lastRead = command;
      if (line === 'M112') this.kill('echo:M112 Shutdown');
      else if (line === 'M410') this.stopAsRead();
      else this.slots.push(command);
    }
    if (!this.isWorking) void this.work();
  }

  /** Marlin goes on reading while the stop blocks, and then queues whichever line it read last in place of M410. */
  private stopAsRead(): void {
    const stopping = this.quickStop().then(() => {
      if (this.slots.length < COMMAND_SLOTS) this.slots.push(this.lastRead);
      if (this.stopping === stopping) delete this.stopping;
      this.fillSlots();
    });
    this.stopping = stopping;
  }

  private async quickStop(): Promise<void> {
    this.planner.quickStop();
    await Promise.all([this.planner.drain(), this.pause(QUICK_STOP_MS)]);
  }

  private async untilStopsEnd(): Promise<void> {
    while (this.stopping) await this.stopping;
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
    this.isWorking = true;
    while (!this.isHalted && this.slots.length > 0) {
      // A stop that came in the same breath is read before the command runs.
      await Promise.resolve().then(() => this.untilStopsEnd());
      if (this.isHalted) break;
      const keepAlive = setInterval(() => this.say('echo:busy: processing'), KEEPALIVE_MS).unref();
      const remark = await this.execute(this.slots[0]!);
      await this.untilStopsEnd();
      clearInterval(keepAlive);
      this.say(remark ? `ok ${remark}` : 'ok');
      this.slots.shift();
      this.fillSlots();
    }
    this.isWorking = false;
  }

  /** Resolves with what follows the `ok`, if anything does. */
  private async execute(command: string): Promise<string | void> {
    const [, code = '', words = ''] = /^([GM]\d+)([^*]*)/.exec(command) ?? [];
    const word = (letter: string) => wordIn(words, letter);
    switch (code) {
      case 'G0':
      case 'G1':
        return this.move(words);
      case 'G4':
        // No stop ends a dwell.
        await this.planner.drain().then(() => this.untilStopsEnd());
        return this.dwell(Math.max(0, word('P') ?? 1000 * (word('S') ?? 0)));
      case 'G21':
        return;
      case 'G28':
        return this.home(axesIn(words));
      case 'G90':
      case 'G91':
        this.isRelative = code === 'G91';
        return;
      case 'M84':
        if (word('S') === undefined) return this.planner.releaseMotorsAfter(0);
        this.idleTimeoutMs = 1000 * word('S')! || Infinity;
        return this.planner.releaseMotorsAfter(this.idleTimeoutMs);
      case 'M27': {
        const { bytes } = this.otherWork;
        return this.say(bytes ? `SD printing byte ${bytes.join('/')}` : 'Not SD printing');
      }
      case 'M105': {
        const { nozzle, bed } = temperatures(this.otherWork, 2);
        return `T:${nozzle} B:${bed} @:0 B@:0`;
      }
      case 'M106':
      case 'M107':
        return void this.setFan(code === 'M107' ? 0 : clamp(word('S') ?? 255, 0, 255) / 255);
      case 'M110':
        this.lastLine = word('N') ?? this.lastLine;
        return;
      case 'M112':
        return this.kill('echo:M112 Shutdown');
      case 'M114':
        return this.reportPosition();
      case 'M115':
        return this.say(
          `FIRMWARE_NAME:Marlin 2.1.2.7 (Tablehand simulator) PROTOCOL_VERSION:1.0 MACHINE_TYPE:${this.model}`,
          'Cap:Z_PROBE:0',
          'Cap:EMERGENCY_PARSER:0',
        );
      case 'M118':
        return this.say(words.trim());
      case 'M211':
        return this.reportSoftEndstops();
      case 'M280':
        return this.turnServo(word('P'), word('S'));
      case 'M400':
        return this.planner.drain();
      case 'M410':
        return this.quickStop();
      case 'M503':
        return this.reportLimits();
      default:
        return this.say(`echo:Unknown command: "${command.replace(/\*.*/, '')}"`);
    }
  }

  /** Soft endstops clamp silently, and only homed axes. */
  private async move(words: string): Promise<void> {
    const { planner } = this;
    const feed = wordIn(words, 'F');
    if (feed && feed > 0) this.speedMmPerS = feed / 60;
    const to = targetIn(words, planner.target, this.isRelative);
    await planner.room().then(() => this.untilStopsEnd());
    if (this.isHalted) return;
    planner.move(
      eachAxis((axis) => (planner.homed.has(axis) ? clamp(to[axis], 0, this.softLimits[axis]) : to[axis])),
      this.speedMmPerS,
    );
    this.planner.releaseMotorsAfter(this.idleTimeoutMs);
  }

  private async dwell(ms: number): Promise<void> {
    const endsAt = performance.now() + ms / this.mechanics.speedUp;
    this.planner.dwell(ms);
    await this.planner.drain();
    if (this.stopping) await sleep(Math.max(0, endsAt - performance.now()));
  }

  private async home(axes: (keyof Pose)[]): Promise<void> {
    for (const axis of axes) {
      if (this.isHalted) return;
      if (!(await this.planner.home(axis))) return this.untilStopsEnd().then(() => this.kill('echo:Homing Failed'));
    }
    this.planner.releaseMotorsAfter(this.idleTimeoutMs);
    this.reportPosition();
  }

  private async setFan(duty: number): Promise<void> {
    await this.planner.drain();
    await this.pause(FAN_LAG_MS);
    if (!this.isHalted) this.mechanics.outputs.pump = duty;
  }

  private turnServo(index: number | undefined, degrees: number | undefined): void {
    if (index === undefined || degrees === undefined) return;
    if (index >= 0 && index < SERVOS) this.mechanics.outputs.servoDegrees[index] = degrees;
    else this.say(`Error:Servo ${index} out of range`);
  }

  /** Even in mid-move, it is the end of the queue that is reported. */
  private reportPosition(): void {
    const { target } = this.planner;
    const steps = eachAxis((axis) => Math.round(target[axis] * STEPS_PER_MM[axis]));
    this.say(`${labelled(target, 2)} E:0.00 Count ${labelled(steps, 0)}`);
  }

  private get model(): string {
    return this.mechanics.build === BUILDS['ender-3'] ? 'Ender-3' : '3D Printer';
  }

  private reportSoftEndstops(): void {
    const words = (pose: Pose) => labelled(pose, 2).replaceAll(':', '');
    this.say('  M211 S1 ; ON', `  Min:  ${words(eachAxis(() => 0))}   Max:  ${words(this.softLimits)}`);
  }

  private reportLimits(): void {
    const { limits } = this.mechanics.build;
    const words = (key: 'mmPerS' | 'mmPerS2') =>
      AXES.map((axis) => letterOf(axis) + limits[axis][key].toFixed(2)).join(' ');
    const any = Math.max(...AXES.map((axis) => limits[axis].mmPerS2)).toFixed(2);
    this.say(
      `echo:  M203 ${words('mmPerS')} E25.00`,
      `echo:  M201 ${words('mmPerS2')} E5000.00`,
      `echo:  M204 P${any} R${any} T${any}`,
    );
  }

  /** The fan output stays as it is. */
  private kill(reason: string): void {
    this.say(reason, 'Error:Printer halted. kill() called!');
    this.isHalted = true;
    void this.pause(STEPPING_AFTER_KILL_MS).then(() => this.planner.quickStop());
    this.mechanics.outputs.motorsOffAt = performance.now() + STEPPING_AFTER_KILL_MS / this.mechanics.speedUp;
  }

  private pause(machineMs: number): Promise<void> {
    return sleep(machineMs / this.mechanics.speedUp);
  }

  private say(...lines: string[]): void {
    if (!this.isHalted) for (const line of lines) this.print(line);
  }
}
