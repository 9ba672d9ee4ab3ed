import { clamp } from '../../../contracts/messages/geometry.ts';
import { AXES } from '../../../contracts/rig/motion.ts';
import { letterOf } from '../../../contracts/jobs/narration.ts';
import type { Mechanics } from '../../../lib/simulation/mechanics.ts';
import { oneAtATime, sleep } from '../../../lib/work/waiting.ts';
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

/** Shorter in a simulator that is sped up. */
const RESTART_MS = 2000;
const IDLE_TIMEOUT_S = 600;
const ANSWERED_IN_ANY_STATE = ['M105', 'M110', 'M112', 'M114', 'M115', 'HELP', 'STATUS', 'FIRMWARE_RESTART'];

/** The parts of printer.cfg that a host can notice. */
export interface KlipperConfig {
  forceMove?: boolean;
  probe?: boolean;
  /** A [homing_override] that homes every axis, whichever are named. */
  homingOverride?: boolean;
  /** Before 0.13, SET_KINEMATIC_POSITION takes every axis for homed. */
  isBefore013?: boolean;
}

class Refusal extends Error {}

/** Klipper's virtual serial port. The service behind it runs on, whether or not a host has the port open. */
export class VirtualKlipper implements VirtualFirmware {
  readonly receive = lineReader((line) => this.read(line));
  readonly otherWork: PrinterWork = {};
  private readonly inTurn = oneAtATime();
  private readonly extended: string[];
  private planner: MotionPlanner;
  private isReady = true;
  private isRelative = false;
  private speedMmPerS = 25;
  private idleTimeoutS = IDLE_TIMEOUT_S;

  constructor(
    private readonly mechanics: Mechanics,
    private readonly print: Print,
    private readonly config: KlipperConfig = {},
  ) {
    const { forceMove = true, probe = false } = config;
    this.planner = new MotionPlanner(mechanics, Infinity);
    this.extended = ['FIRMWARE_RESTART', 'HELP', 'SET_IDLE_TIMEOUT', 'SET_SERVO', 'STATUS'];
    this.extended.push(probe ? 'PROBE' : 'Z_ENDSTOP_CALIBRATE', ...(forceMove ? ['SET_KINEMATIC_POSITION'] : []));
  }

  async powerOff(): Promise<void> {
    this.shutDown();
    await this.planner.drain();
  }

  private read(line: string): void {
    const command = line
      .replace(/^\s*N\d+|[;*].*/gi, '')
      .trim()
      .toUpperCase();
    if (command === 'M112') this.shutDown();
    void this.inTurn(async () => {
      const remark = await this.execute(command).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        this.print(`!! ${error.message}`);
      });
      this.print(remark ? `ok ${remark}` : 'ok');
      if (command === 'FIRMWARE_RESTART') await this.restart();
    });
  }

  /** Resolves with what follows the `ok`, if anything does. */
  private async execute(command: string): Promise<string | void> {
    const [, name = '', words = ''] = /^([GM]\d+|\w*)(.*)/.exec(command)!;
    const { outputs } = this.mechanics;
    if (!this.isReady && !ANSWERED_IN_ANY_STATE.includes(name)) throw new Refusal('Shutdown due to M112 command');
    if (performance.now() > outputs.motorsOffAt) this.planner.homed.clear();
    if (name.includes('_') && !this.extended.includes(name)) return this.print(`// Unknown command:"${name}"`);
    switch (name) {
      case '':
      case 'FIRMWARE_RESTART':
      case 'G21':
      case 'M110':
      case 'M112':
      case 'M220':
        return;
      case 'G0':
      case 'G1':
        return this.move(words);
      case 'G4':
        this.planner.dwell(wordIn(words, 'P') ?? 0);
        return this.restartIdleTimer();
      case 'G28':
        for (const axis of axesIn(this.config.homingOverride ? '' : words)) {
          if (!(await this.planner.home(axis))) throw new Refusal('Homing failed due to printer shutdown');
        }
        return this.restartIdleTimer();
      case 'G90':
      case 'G91':
        this.isRelative = name === 'G91';
        return;
      case 'M27': {
        const { bytes } = this.otherWork;
        return this.print(bytes ? `SD printing byte ${bytes.join('/')}` : 'Not SD printing.');
      }
      case 'M105': {
        const { nozzle, bed } = temperatures(this.otherWork, 1);
        return `B:${bed} T0:${nozzle}`;
      }
      case 'M84':
        return this.planner.drain().then(() => this.planner.homed.clear());
      case 'M106':
      case 'M107':
        return this.afterMoves(
          () => (outputs.pump = name === 'M107' ? 0 : clamp(wordIn(words, 'S') ?? 255, 0, 255) / 255),
        );
      case 'M114':
        return this.print(`${labelled(this.planner.target, 3)} E:0.000`);
      case 'M115':
        return `FIRMWARE_NAME:Klipper FIRMWARE_VERSION:v0.${this.config.isBefore013 ? 12 : 13}.0-simulated`;
      case 'M400':
        return this.planner.drain();
      case 'HELP':
        this.print('// Available extended commands:');
        for (const known of this.extended) this.print(`// ${known.padEnd(10)}: Simulated`);
        return;
      case 'STATUS':
        this.print(`// Klipper state: ${this.isReady ? 'Ready' : 'Not ready'}`);
        if (!this.isReady) throw new Refusal('Shutdown due to M112 command');
        return;
      case 'SET_IDLE_TIMEOUT':
        this.idleTimeoutS = wordIn(words, 'TIMEOUT=') ?? this.idleTimeoutS;
        return this.restartIdleTimer();
      case 'SET_KINEMATIC_POSITION':
        return this.pretend(words);
      case 'SET_SERVO':
        return this.afterMoves(() => (outputs.servoDegrees[0] = wordIn(words, 'ANGLE=') ?? 0));
      default:
        return this.print(`// Unknown command:"${name}"`);
    }
  }

  private move(words: string): void {
    const { planner } = this;
    const to = targetIn(words, planner.target, this.isRelative);
    const where = `${AXES.map((axis) => to[axis].toFixed(3)).join(' ')} [0.000]`;
    for (const axis of AXES.filter((axis) => to[axis] !== planner.target[axis])) {
      if (!planner.homed.has(axis)) throw new Refusal(`Must home axis first: ${where}`);
      if (to[axis] < 0 || to[axis] > TRAVEL_MM[axis]) throw new Refusal(`Move out of range: ${where}`);
    }
    const feed = wordIn(words, 'F');
    if (feed && feed > 0) this.speedMmPerS = feed / 60;
    planner.move(to, this.speedMmPerS);
    this.restartIdleTimer();
  }

  private pretend(words: string): void {
    const choices = this.config.isBefore013 ? '' : words;
    const setHomed = / SET_HOMED=(\w*)/.exec(choices)?.[1] ?? 'XYZ';
    const clearHomed = / CLEAR_HOMED=(\w*)/.exec(choices)?.[1] ?? '';
    for (const axis of AXES) {
      this.planner.believe(axis, wordIn(words, ` ${letterOf(axis)}=`) ?? this.planner.target[axis]);
      if (setHomed.includes(letterOf(axis))) this.planner.homed.add(axis);
      if (clearHomed.includes(letterOf(axis))) this.planner.homed.delete(axis);
    }
    this.restartIdleTimer();
  }

  private afterMoves(change: () => void): void {
    void this.planner.drain().then(() => this.isReady && change());
  }

  private restartIdleTimer(): void {
    this.planner.releaseMotorsAfter(1000 * this.idleTimeoutS);
  }

  private shutDown(): void {
    if (!this.isReady) return;
    this.isReady = false;
    this.planner.quickStop();
    this.mechanics.outputs.pump = 0;
    this.print('// Klipper state: Shutdown');
  }

  private async restart(): Promise<void> {
    await this.planner.drain();
    this.print('// Klipper state: Disconnect');
    await sleep(RESTART_MS / this.mechanics.speedUp);
    this.planner = new MotionPlanner(this.mechanics, Infinity);
    this.mechanics.outputs.pump = 0;
    this.isRelative = false;
    this.idleTimeoutS = IDLE_TIMEOUT_S;
    this.isReady = true;
    this.print('// Klipper state: Ready');
  }
}
