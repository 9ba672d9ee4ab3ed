import { AXES, type Pose } from '../../../contracts/rig/motion.ts';
import { letterOf } from '../../../contracts/jobs/narration.ts';
import { eachAxis, type Mechanics } from '../../../lib/simulation/mechanics.ts';
import { lineReader, type Print, TRAVEL_MM, type VirtualFirmware } from './firmware.ts';
import { type Block, ERROR, parseBlock } from './grbl-block.ts';
import { MotionPlanner } from './motion-planner.ts';

const PLANNER_BLOCKS = 15;
/** Grbl plans a running move anew when the next arrives. Here a first move waits for those that come in one breath. */
const REPLANNING_MS = 20;
const MAX_LINE_LENGTH = 79;
const RAPID_MM_PER_MINUTE = 6000;
const ALARM = { softLimit: 2, resetInMotion: 3, resetInHoming: 6 };

/** By `$` number: motors held, machine positions in mm, soft limits and homing on, all switches at the far ends. */
const SETTINGS = {
  1: 255,
  10: 1,
  13: 0,
  20: 1,
  22: 1,
  23: 0,
  27: 1,
  30: 1000,
  32: 0,
  130: TRAVEL_MM.xMm,
  131: TRAVEL_MM.yMm,
  132: TRAVEL_MM.zMm,
};
const WITH_DECIMALS = [27, 110, 111, 112, 120, 121, 122, 130, 131, 132];

interface Move {
  to: Pose;
  speedMmPerS: number;
}

/** All that a reset forgets. */
const freshModes = () => ({
  isRapid: true,
  isRelative: false,
  feed: 0,
  speed: 0,
  isSpindleOn: false,
  offset: eachAxis(() => 0),
});

/** One boot of Grbl 1.1. Once it has homed, its machine coordinates are zero at the far end of each axis. */
export class VirtualGrbl implements VirtualFirmware {
  private readonly planner: MotionPlanner;
  private readonly settings: Record<number, number>;
  private readLine = this.newReader();
  private readonly unread: string[] = [];
  /** Those that have not ended, which a feed hold keeps for later. */
  private moves: Move[] = [];
  private modes = freshModes();
  /** After a soft limit, Grbl is deaf to all but a reset. */
  private state: 'ready' | 'alarm' | 'homing' | 'deaf' | 'resetting' | 'off';
  private hold?: { released: Promise<void>; release: () => void };
  private working?: Promise<void>;
  /** What a person has stored with `$I=`. */
  private note: string;
  private owesStatus = false;
  private reportedOffset?: Pose;

  constructor(
    private readonly mechanics: Mechanics,
    private readonly print: Print,
    settings: Record<number, number> = {},
  ) {
    this.planner = new MotionPlanner(mechanics, PLANNER_BLOCKS, REPLANNING_MS);
    const limits = AXES.flatMap((axis, index): [number, number][] => [
      [110 + index, 60 * mechanics.build.limits[axis].mmPerS],
      [120 + index, mechanics.build.limits[axis].mmPerS2],
    ]);
    this.settings = { ...SETTINGS, ...Object.fromEntries(limits), ...settings };
    this.note = mechanics.build.penServo ? 'SERVO' : '';
    this.state = this.settings[22] ? 'alarm' : 'ready';
    this.greet();
  }

  receive(text: string): void {
    for (const byte of text) {
      if (this.state === 'off' || this.state === 'resetting') return;
      if (byte === '\x18') void this.reset();
      else if (byte === '?') this.reportStatus();
      else if (byte === '!') this.holdFeed();
      else if (byte === '~') this.resume();
      else this.readLine(byte);
    }
  }

  async powerOff(): Promise<void> {
    this.state = 'off';
    await this.stopDead();
  }

  private newReader() {
    return lineReader((line) => {
      this.unread.push(line.replace(/;.*|\(.*?\)|[^!-~]/g, '').toUpperCase());
      this.working ??= this.work().finally(() => delete this.working);
    });
  }

  private get isAborted(): boolean {
    return this.state === 'resetting' || this.state === 'off';
  }

  private greet(): void {
    Object.assign(this.mechanics.outputs, { pump: 0, spindle: 0 });
    this.say('', "Grbl 1.1h ['$' for help]");
    if (this.state === 'alarm') this.say("[MSG:'$H'|'$X' to unlock]");
  }

  private async stopDead(): Promise<void> {
    this.unread.length = 0;
    this.moves = [];
    this.planner.quickStop();
    this.hold?.release();
    delete this.hold;
    await Promise.all([this.planner.drain(), this.working]);
  }

  /** The line under way still gets its `ok`. */
  private async reset(): Promise<void> {
    const alarm = this.state === 'homing' ? ALARM.resetInHoming : this.isRunning ? ALARM.resetInMotion : undefined;
    const isLocked = alarm !== undefined || this.state !== 'ready';
    if (alarm) this.say(`ALARM:${alarm}`);
    this.state = 'resetting';
    await this.stopDead();
    if (this.state !== 'resetting') return;
    this.state = isLocked ? 'alarm' : 'ready';
    this.modes = freshModes();
    this.readLine = this.newReader();
    this.owesStatus = false;
    delete this.reportedOffset;
    this.greet();
  }

  private get isRunning(): boolean {
    return this.moves.length > 0 && !this.hold;
  }

  private suspend(): void {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    this.hold = { released, release };
    this.moves = [...this.moves];
    this.planner.quickStop();
  }

  private holdFeed(): void {
    if (this.state === 'ready' && !this.hold) this.suspend();
  }

  private resume(): void {
    const { hold } = this;
    if (!hold || this.state !== 'ready') return;
    delete this.hold;
    for (const move of this.moves.splice(0)) this.queue(move);
    hold.release();
  }

  private queue(move: Move): void {
    const { moves } = this;
    moves.push(move);
    this.planner.move(move.to, move.speedMmPerS);
    // A hold or a reset replaces the list, so a move that is cut short is not struck off.
    void this.planner.drain().then(() => moves.shift());
  }

  private async untilAtRest(): Promise<void> {
    while (this.hold || this.planner.isMoving) await (this.hold?.released ?? this.planner.drain());
  }

  private reportStatus(): void {
    this.owesStatus = this.state === 'homing';
    if (this.owesStatus || this.state === 'deaf') return;
    this.sayStatus(this.state === 'alarm' ? 'Alarm' : this.hold ? 'Hold:0' : this.isRunning ? 'Run' : 'Idle');
  }

  private sayStatus(state: string): void {
    const { offset, feed } = this.modes;
    const [unitMm, decimals] = this.settings[13] ? [25.4, 4] : [1, 3];
    const list = (pose: Pose) => AXES.map((axis) => (pose[axis] / unitMm).toFixed(decimals)).join(',');
    const here = this.planner.position();
    const fields = [
      state,
      this.settings[10]! & 1 ? `MPos:${list(here)}` : `WPos:${list(eachAxis((axis) => here[axis] - offset[axis]))}`,
      `FS:${state === 'Run' ? feed : 0},${this.mechanics.outputs.spindle * this.settings[30]!}`,
      ...(offset === this.reportedOffset ? [] : [`WCO:${list(offset)}`]),
    ];
    this.reportedOffset = offset;
    this.say(`<${fields.join('|')}>`);
  }

  private async work(): Promise<void> {
    do {
      await this.hold?.released;
      const line = this.unread.shift();
      if (line === undefined) return;
      const error = await this.execute(line);
      this.say(error ? `error:${error}` : 'ok');
    } while (this.unread.length > 0);
  }

  /** Resolves with the error's code, if there is one. */
  private async execute(line: string): Promise<number | void> {
    if (line.length > MAX_LINE_LENGTH) return ERROR.tooLong;
    if (line === '') return;
    if (line.startsWith('$')) return this.executeSystem(line);
    if (this.state === 'alarm') return ERROR.locked;
    const block = parseBlock(line);
    return typeof block === 'number' ? block : this.executeBlock(block);
  }

  private async executeSystem(line: string): Promise<number | void> {
    if (line === '$X') {
      if (this.state === 'alarm') this.say('[MSG:Caution: Unlocked]');
      this.state = 'ready';
      return;
    }
    if (line === '$G') return this.reportModes();
    if (this.isRunning) return ERROR.notIdle;
    if (line === '$H') return this.settings[22] ? this.home() : ERROR.homingOff;
    if (line === '$I') return this.say(`[VER:1.1h.20190830:${this.note}]`, `[OPT:V,${PLANNER_BLOCKS},128]`);
    if (line.startsWith('$I=')) return void (this.note = line.slice(3));
    if (line.startsWith('$J=')) return this.jog(parseBlock(line.slice(3)));
    if (line === '$$') {
      const settings = Object.entries(this.settings);
      return this.say(
        ...settings.map(([key, value]) => `$${key}=${value.toFixed(WITH_DECIMALS.includes(+key) ? 3 : 0)}`),
      );
    }
    const [key = NaN, value = NaN] = /^\$(\d+)=([\d.]+)$/.exec(line)?.slice(1).map(Number) ?? [];
    if (!(key in this.settings)) return ERROR.badStatement;
    if (key === 20 && value && !this.settings[22]) return ERROR.softLimitsNeedHoming;
    this.settings[key] = value;
  }

  private reportModes(): void {
    const { isRapid, isRelative, isSpindleOn, feed, speed } = this.modes;
    const outputs = `${isSpindleOn ? 'M3' : 'M5'} ${this.mechanics.outputs.pump ? 'M8' : 'M9'}`;
    this.say(`[GC:G${isRapid ? 0 : 1} G54 G17 G21 G${isRelative ? 91 : 90} G94 ${outputs} T0 F${feed} S${speed}]`);
  }

  private jog(block: Block | number): number | void {
    if (typeof block === 'number') return block;
    if (this.state === 'alarm') return ERROR.notIdle;
    const feed = block.values.get('F');
    if (!feed) return ERROR.noFeedRate;
    const to = this.targetOf(block, block.commands.has('G91'));
    if (this.isBeyondLimits(to)) return ERROR.jogOutOfRange;
    this.queue({ to, speedMmPerS: feed / 60 });
  }

  /** Z goes first. */
  private async home(): Promise<void> {
    this.state = 'homing';
    for (const axis of ['zMm', 'xMm', 'yMm'] as const) {
      const seeksLow = this.settings[23]! & (1 << AXES.indexOf(axis));
      const pullOffMm = this.settings[27]!;
      const restsAtMm = seeksLow ? pullOffMm : TRAVEL_MM[axis] - pullOffMm;
      if (!(await this.planner.home(axis, restsAtMm, restsAtMm - TRAVEL_MM[axis]))) return;
    }
    if (this.owesStatus) this.sayStatus('Home');
    this.owesStatus = false;
    this.state = 'ready';
  }

  private async executeBlock(block: Block): Promise<number | void> {
    const { commands, values } = block;
    const { modes } = this;
    const chosen = (yes: string, no: string, before: boolean) => commands.has(yes) || (before && !commands.has(no));
    const isRapid = chosen('G0', 'G1', modes.isRapid);
    const feed = values.get('F') ?? modes.feed;
    const hasAxes = AXES.some((axis) => values.has(letterOf(axis)));
    if (hasAxes && !commands.has('G92') && !isRapid && !feed) return ERROR.noFeedRate;
    Object.assign(modes, { isRapid, feed, isRelative: chosen('G91', 'G90', modes.isRelative) });

    if (['G4', 'M3', 'M5', 'M8', 'M9'].some((command) => commands.has(command)) || values.has('S')) {
      await this.untilAtRest();
      if (this.isAborted) return;
      const { outputs } = this.mechanics;
      modes.speed = values.get('S') ?? modes.speed;
      modes.isSpindleOn = chosen('M3', 'M5', modes.isSpindleOn);
      outputs.spindle = modes.isSpindleOn ? Math.min(1, modes.speed / this.settings[30]!) : 0;
      outputs.pump = Number(chosen('M8', 'M9', outputs.pump > 0));
    }
    if (commands.has('G4') && values.get('P')! > 0) {
      this.planner.dwell(1000 * values.get('P')!);
      await this.untilAtRest();
    }
    if (commands.has('G92')) {
      const { target } = this.planner;
      modes.offset = eachAxis(
        (axis) => target[axis] - (values.get(letterOf(axis)) ?? target[axis] - modes.offset[axis]),
      );
    } else if (hasAxes) {
      await this.move({
        to: this.targetOf(block, modes.isRelative),
        speedMmPerS: (isRapid ? RAPID_MM_PER_MINUTE : feed) / 60,
      });
    }
  }

  private targetOf({ commands, values }: Block, isRelative: boolean): Pose {
    const from = this.planner.target;
    return eachAxis((axis) => {
      const mm = values.get(letterOf(axis));
      if (mm === undefined) return from[axis];
      return mm + (commands.has('G53') ? 0 : isRelative ? from[axis] : this.modes.offset[axis]);
    });
  }

  private isBeyondLimits(to: Pose): boolean {
    return !!this.settings[20] && AXES.some((axis, index) => to[axis] > 0 || to[axis] < -this.settings[130 + index]!);
  }

  private async move(move: Move): Promise<void> {
    if (this.isBeyondLimits(move.to)) {
      this.state = 'deaf';
      this.suspend();
      this.say(`ALARM:${ALARM.softLimit}`, '[MSG:Reset to continue]');
    }
    await this.planner.room();
    await this.hold?.released;
    if (!this.isAborted) this.queue(move);
  }

  private say(...lines: string[]): void {
    if (this.state !== 'off') for (const line of lines) this.print(`${line}\r`);
  }
}
