import { Failure } from '../../../contracts/messages/failure.ts';
import { AXES, notHomed, type Pose } from '../../../contracts/rig/motion.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import type { Channel } from '../gcode/channel.ts';
import { type Link, refused, RESTARTED, stoppedAnswering } from '../gcode/link.ts';
import {
  explainAlarm,
  explainError,
  type Fault,
  GREETING,
  hasSwitches,
  HOLD,
  LOCKED,
  MUST_HOME,
  parseReply,
  parseSettings,
  RESET,
  type Settings,
  STATUS,
  type Status,
} from './protocol.ts';

/** Grbl asks not to be polled more than five times a second. */
const POLL_MS = 200;
/** A machine that brakes for longer is stopped dead, at the cost of its position. */
const BRAKING_MS = 2000;
const ATTEMPTS = 3;
const MM_PER_INCH = 25.4;

/** These ask for no more than a reset has brought about: rest, the usual modes, and outputs that are off. */
const DONE_BY_RESET = /^(G4 |G21 |M0?[59]$|M0?3 S0$)/;
const HOMES = /^\$\s*H/i;
const STANDS_STILL = /^(Hold:0|Door:[01]|Alarm|Sleep|Check)/;
const MOVING = /^(Run|Jog|Home)/;
const WAITS_FOR_A_PERSON = /^(Hold|Door|Sleep)/;

const lockedOut = (command: string) =>
  new Failure('invalid-config', `grblHAL refuses "${command}" until it has homed; take 4 off $22.`);

/** Grbl's protocol: one answer a line, no checksums, and single bytes that skip the queue. */
export class GrblLink implements Link {
  /** Grbl raised an alarm, as it does on booting, and has not homed since. */
  private isUnhomed = false;
  /** It takes no G-code at all until then. */
  private isLocked = false;
  private hasErred = false;
  private canHome = false;
  private reportsInches = false;
  private workOffset?: Pose;
  private inFlight?: string;
  private alarm?: Fault;
  private isResetting = true;
  /** A stop has reset it, and it has not answered that yet. */
  private owesGreeting = false;
  private wasAlarmedByStop = false;
  private polledAt = -Infinity;

  constructor(private readonly channel: Channel) {
    channel.watch = (line) => {
      const reply = parseReply(line);
      if (reply?.type === 'status') this.workOffset = reply.workOffset ?? this.workOffset;
      if (reply?.type === 'alarm') this.alarm ??= reply;
      if (reply?.type === 'banner') this.owesGreeting = false;
      if (reply?.type === 'banner' && !this.isResetting && this.alarm === undefined) channel.lose(RESTARTED);
    };
  }

  /** A machine without switches is found again by other means, of which Grbl is not told. */
  get needsHoming(): boolean {
    return this.isUnhomed && this.canHome;
  }

  async send(command: string, patienceMs = 0): Promise<void> {
    if (this.isLocked && DONE_BY_RESET.test(command)) return;
    await this.clearError();
    const error = await this.exchange(command, patienceMs);
    await this.failOnAlarm();
    if (error?.code === LOCKED) throw this.isLocked && command.startsWith('M') ? lockedOut(command) : notHomed();
    if (error) throw refused(command, explainError(error));
  }

  async ask(command: string, patienceMs = 0): Promise<string[]> {
    await this.clearError();
    return this.channel.record(async () => {
      await this.exchange(command, patienceMs);
      if (this.alarm !== undefined) await this.reset();
    });
  }

  async settings(): Promise<Settings> {
    const settings = parseSettings(await this.channel.record(() => this.send('$$')));
    this.reportsInches = settings.get(13) === 1;
    this.canHome = hasSwitches(settings);
    return settings;
  }

  async position(): Promise<Pose> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      await this.failOnAlarm();
      const status = await this.status(this.channel.timing.silenceMs);
      const pose = status && this.machinePosition(status);
      if (pose) return pose;
    }
    throw this.channel.lose(stoppedAnswering(STATUS));
  }

  async tellsPosition(): Promise<boolean> {
    const status = await this.status(this.channel.timing.silenceMs);
    return !status || !!this.machinePosition(status);
  }

  stop(): void {
    this.isResetting = true;
    // Homing ignores a feed hold.
    this.owesGreeting = this.isHoming;
    this.channel.writeOutOfTurn(this.isHoming ? HOLD + RESET : HOLD);
  }

  /** The reset also switches the spindle and coolant outputs off; lines after it would be thrown away. */
  lastWords(): string {
    return RESET;
  }

  /** Its stop does no harm, so there is no need to know. */
  isAtRest(): Promise<boolean> {
    return Promise.resolve(false);
  }

  async untilAtRest(): Promise<void> {
    const deadline = performance.now() + BRAKING_MS;
    // Grbl reports before it acts on a hold that came at the same time, so the first Idle proves nothing.
    let heldAt: string | undefined;
    for (let idle = 0; !this.isHoming && idle < 2 && performance.now() < deadline;) {
      const { state = '', machine, work } = (await this.status(POLL_MS)) ?? {};
      // 0.9 says "Hold" while it still brakes, and so is at rest only once its position stays the same.
      const place = state === 'Hold' ? JSON.stringify(machine ?? work) : undefined;
      if (STANDS_STILL.test(state) || (place !== undefined && place === heldAt)) break;
      heldAt = place;
      if (state === 'Idle') idle++;
    }
    this.wasAlarmedByStop = await this.reset();
  }

  recover(): Promise<boolean> {
    return Promise.resolve(!this.wasAlarmedByStop && !this.needsHoming);
  }

  private get isHoming(): boolean {
    return HOMES.test(this.inFlight ?? '');
  }

  /** grblHAL repeats an error for all G-code that follows, up to an empty line. */
  private async clearError(): Promise<void> {
    if (this.hasErred) await this.exchange('', 0);
  }

  /** Resolves with the error, if there is one. An alarm ends the wait. */
  private async exchange(command: string, patienceMs: number): Promise<Fault | undefined> {
    const { channel } = this;
    if (this.alarm !== undefined) return undefined;
    channel.discardUnread();
    channel.write(`${command}\n`);
    this.inFlight = command;
    const sentAt = performance.now();
    let unanswered = 0;
    let idleReports = 0;
    for (;;) {
      const reply = await channel.next(parseReply, Math.max(POLL_MS, channel.timing.silenceMs / ATTEMPTS));
      const isOverdue = performance.now() > sentAt + patienceMs + channel.timing.silenceMs;
      if (!reply && this.isHoming) {
        // Nothing is answered during homing.
        if (isOverdue) throw channel.lose(stoppedAnswering(command));
      } else if (!reply) {
        if (++unanswered > 2 * ATTEMPTS) throw channel.lose(stoppedAnswering(command));
        this.poll();
      } else if (reply.type === 'status') {
        unanswered = 0;
        idleReports = reply.state === 'Idle' ? idleReports + 1 : 0;
        if (WAITS_FOR_A_PERSON.test(reply.state)) throw channel.lose(`The gantry was put on hold (${reply.state}).`);
        // A line that was lost cannot be told from one whose answer was, so it is never sent again.
        if (isOverdue && idleReports > ATTEMPTS) throw channel.lose(stoppedAnswering(command));
      } else {
        if (reply.type === 'ok' && this.isHoming) this.isUnhomed = this.isLocked = false;
        delete this.inFlight;
        this.hasErred = reply.type === 'error';
        return reply.type === 'error' ? reply : undefined;
      }
    }
  }

  /** An `ok` that follows an alarm is no success. */
  private async failOnAlarm(): Promise<void> {
    const { alarm } = this;
    if (alarm === undefined) return;
    await this.reset();
    throw new Failure('gantry-fault', `Grbl raised ${explainAlarm(alarm)}.`);
  }

  /**
   * Empties the queue, and resolves with whether Grbl came back in its alarm state. That would refuse the safe state
   * too, so it is unlocked, and `needsHoming` takes its place.
   */
  private async reset(): Promise<boolean> {
    const { channel } = this;
    this.isResetting = true;
    if (this.owesGreeting) await channel.hears(GREETING, channel.timing.silenceMs);
    // After some alarms Grbl resets by itself, and its banner must not be taken for the answer to ours.
    if (this.alarm !== undefined || this.isHoming) await channel.untilQuiet();
    let status: Status | undefined;
    for (let attempt = 0; attempt < ATTEMPTS && !status; attempt++) {
      channel.discardUnread();
      channel.write(RESET);
      if (await channel.hears(GREETING, channel.timing.silenceMs)) status = await this.status(channel.timing.silenceMs);
    }
    if (!status) throw channel.lose('The gantry does not answer a reset; check its cable and its power.');
    // A start-up block ($N) runs after each reset, and may move.
    if (MOVING.test(status.state))
      throw channel.lose('The gantry moves after a reset; clear its start-up blocks, $N0 and $N1.');
    this.isResetting = false;
    delete this.alarm;
    delete this.inFlight;
    if (!status.state.startsWith('Alarm')) return false;
    this.isUnhomed = true;
    const error = await this.exchange('$X', 0);
    this.isLocked = error?.code === MUST_HOME;
    if (error && !this.isLocked) throw refused('$X', explainError(error));
    return true;
  }

  private async status(waitMs: number): Promise<Status | undefined> {
    await sleep(Math.max(0, this.polledAt + POLL_MS - performance.now()));
    this.channel.discardUnread();
    this.poll();
    return this.channel.next((line) => {
      const reply = parseReply(line);
      return reply?.type === 'status' ? reply : undefined;
    }, waitMs);
  }

  private poll(): void {
    this.channel.write(STATUS);
    this.polledAt = performance.now();
  }

  private machinePosition({ machine, work }: Status): Pose | undefined {
    const offset = machine ? { xMm: 0, yMm: 0, zMm: 0 } : this.workOffset;
    const reported = machine ?? work;
    if (!reported || !offset) return undefined;
    const unitMm = this.reportsInches ? MM_PER_INCH : 1;
    return Object.fromEntries(AXES.map((axis) => [axis, (reported[axis] + offset[axis]) * unitMm])) as Pose;
  }
}
