import { Failure, isFailure, messageOf } from '../../../contracts/messages/failure.ts';
import { type Action, isPinAction } from '../../../contracts/rig/devices.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { connectionClosed, type Gantry, notStopped } from '../../../lib/machine/gantry.ts';
import type { Channel } from './channel.ts';
import type { Guard } from './in-use.ts';
import { type Link, UNHURRIED_MS } from './link.ts';
import type { Motion } from './motion.ts';

/** What differs between firmwares. Its commands are called one at a time. */
export interface Driver extends Pick<
  Gantry,
  | 'firmware'
  | 'homesZOverBed'
  | 'homesZWithXy'
  | 'zLimits'
  | 'xyLimits'
  | 'moveTo'
  | 'moveBy'
  | 'home'
  | 'dwell'
  | 'settle'
> {
  link: Link;
  motion: Motion;
  /** Fails with `not-homed` if the firmware does not allow it. */
  lift: (mm: number, speedMmPerS: number) => Promise<void>;
  /** Called now and then while the machine is idle and free, to keep its motors on. */
  keepAwake?: () => Promise<void>;
  /** Gives back what the set-up took away. */
  farewell: string[];
}

interface Options {
  safeState: string[];
  /** Absent for a machine that is no printer. */
  lookout?: Guard;
  outwaitUse: (use: Failure) => Promise<void>;
}

const HEATS = /^(M(104|109|140|190|303)\b|SET_HEATER_TEMPERATURE|PID_CALIBRATE)/i;

/** Any G code but a dwell, and whatever may be a macro of Klipper's. */
const MAY_MOVE = /^(G(?!0?4\b)|(?!SET_(SERVO|PIN|FAN_SPEED)\b)[A-Z][A-Z_])/;

/** A servo command, or a dwell in a list of commands, is answered only when it has ended. */
const ACTION_MS = 10_000;

export function linesOf(action: Action = []): string[] {
  if (!isPinAction(action)) return [action].flat();
  throw new Failure('invalid-config', `A G-code controller cannot drive pin ${action.pin}; give it a G-code command.`);
}

/** What the firmwares have in common: taking turns, the safe state, halting, the heartbeat and closing. */
export async function gcodeGantry(channel: Channel, driver: Driver, options: Options): Promise<Gantry> {
  const { link, motion } = driver;
  const { safeState, lookout, outwaitUse } = options;
  let isSetUp = false;
  let isWorking = false;
  let areOutputsSafe = true;
  let use: Failure | undefined;
  let declareInUse!: (use: Failure) => void;
  const lost = Promise.race([channel.lost, new Promise<Failure>((resolve) => (declareInUse = resolve))]);
  let confirmation = Promise.resolve();
  let halting: Promise<Pose | undefined> | undefined;
  let closing: Promise<void> | undefined;

  const hasWorkUnderWay = () => isWorking || !motion.isAtRest;

  async function sendAll(commands: string[]) {
    for (const command of commands) {
      if (use) throw use;
      await link.send(command);
    }
  }

  /** From here on the printer is sent nothing but questions. */
  function leaveAlone(cause: Failure) {
    declareInUse((use ??= cause));
    channel.interrupt(use);
  }

  /** The cause of an end that nobody waits for can only be told as a loss. */
  function giveUp(error: unknown): Failure {
    if (isFailure(error, 'printer-in-use')) leaveAlone(error);
    return use ?? channel.lose(messageOf(error), isFailure(error, 'not-stopped') ? error.code : undefined);
  }

  async function look() {
    if (use) throw use;
    try {
      await lookout?.look((question) => link.ask(question), motion.isAtRest);
    } catch (error) {
      if (isFailure(error, 'printer-in-use')) leaveAlone(error);
      throw error;
    }
  }

  /** A halt at rest waits for these answers, or it would take them for its own; a stop waits for nothing. */
  function askInTurn(questions: () => Promise<void>) {
    if (use) return Promise.reject(use);
    return hasWorkUnderWay() ? channel.inTurn(questions) : channel.uninterrupted(questions);
  }

  async function setUp() {
    await sendAll(motion.dialect.setup);
    isSetUp = true;
  }

  /** G-code from elsewhere may move the machine, or change its units and modes. */
  function expectAnything() {
    isSetUp = false;
    motion.loseTrack();
  }

  async function inTurn<Result>(work: () => Promise<Result>) {
    if (closing) throw connectionClosed();
    if (use) throw use;
    return channel.inTurn(() => {
      isWorking = true;
      lookout?.expectMotion?.();
      return work().finally(() => (isWorking = false));
    });
  }

  function command<Args extends unknown[], Result>(work: (...args: Args) => Promise<Result>) {
    return (...args: Args) =>
      inTurn(async () => {
        if (!isSetUp) await motion.finish().then(setUp);
        return work(...args);
      });
  }

  async function lift(mm: number, speedMmPerS: number) {
    try {
      await driver.lift(mm, speedMmPerS);
      return true;
    } catch (error) {
      if (isFailure(error, 'not-homed')) return false;
      throw error;
    }
  }

  async function perform(action: Action) {
    const lines = linesOf(action);
    await motion.finish();
    areOutputsSafe = lines.join() === safeState.join();
    for (const line of lines) {
      if (MAY_MOVE.test(line)) expectAnything();
      await link.send(line, ACTION_MS);
    }
  }

  async function converse(typed: string) {
    if (!/^[ -~]*$/.test(typed)) throw new Failure('bad-input', 'G-code is one line of plain ASCII characters.');
    const line = typed.replace(/;.*/, '').trim();
    // Marlin gives no answer to an empty line.
    if (!line) return [];
    areOutputsSafe = false;
    if (lookout && HEATS.test(line)) lookout.isHeatOurs = true;
    expectAnything();
    return link.ask(line, UNHURRIED_MS);
  }

  /** Resolves with whether a stop was needed. A printer that we are not moving may have begun to print. */
  async function comeToRest(isStopWritten: boolean): Promise<boolean> {
    if (!isStopWritten) {
      await look();
      if (await link.isAtRest()) return false;
      // Somebody has moved it from its own panel, and that goes on.
      link.stop();
    }
    await link.untilAtRest();
    return true;
  }

  async function recover(wasStopped: boolean) {
    const hasKeptPosition = !wasStopped || (await link.recover());
    motion.cameToRest();
    motion.forgetPosition();
    lookout?.expectMotion?.();
    await sendAll(safeState);
    areOutputsSafe = true;
    await setUp();
    return hasKeptPosition ? await motion.position() : undefined;
  }

  function beginHalt(): Promise<Pose | undefined> {
    const stopsAtOnce = !use && (!lookout || hasWorkUnderWay() || !!channel.loss);
    if (stopsAtOnce) link.stop();
    // It has a turn even on a lost connection, for the loss may be the very halt of the firmware.
    const resting = channel.whenIdle(() => comeToRest(stopsAtOnce));
    confirmation = resting.then(
      () => undefined,
      (error: unknown) => Promise.reject(use ?? notStopped(messageOf(error))),
    );
    confirmation.catch(() => undefined);
    return channel
      .whenIdle(async () => recover(await confirmation.then(() => resting)))
      .catch((error: unknown) => Promise.reject(giveUp(error)))
      .finally(() => (halting = undefined));
  }

  function halt(cause: Failure) {
    channel.interrupt(cause);
    return (halting ??= beginHalt());
  }

  let unansweredSince = Infinity;
  async function beat() {
    if (use || !channel.isIdle) return;
    unansweredSince = performance.now();
    try {
      if (!lookout) return void (await channel.inTurn(() => link.position()));
      await askInTurn(async () => {
        await look();
        await driver.keepAwake?.();
      });
    } catch (error) {
      if (!halting && !closing) giveUp(error);
    } finally {
      if (!channel.loss) unansweredSince = Infinity;
    }
  }

  async function close() {
    try {
      channel.interrupt(connectionClosed());
      if (halting || hasWorkUnderWay()) await halt(connectionClosed());
      await askInTurn(look);
      await channel.uninterrupted(() => sendAll([...safeState, ...driver.farewell]));
      delete channel.lastWords;
    } catch {
      // The last words do what can still be done.
    }
    if (use) await outwaitUse(use);
    await channel.close();
  }

  // An earlier host may have left moves in the queue.
  await motion.settle();
  await sendAll(safeState);
  await setUp();
  lookout?.expectMotion?.();
  channel.lastWords = () => {
    if (use) return '';
    if (!lookout || hasWorkUnderWay()) return link.lastWords();
    return areOutputsSafe ? '' : safeState.map((line) => `${line}\n`).join('');
  };
  channel.overhear = (line) => {
    const heard = lookout?.useIn?.(line);
    if (heard) leaveAlone(heard);
  };
  void lookout?.used?.then(leaveAlone);
  const heartbeat = setInterval(() => void beat(), channel.timing.heartbeatMs).unref();
  void lost.then(() => clearInterval(heartbeat));

  return {
    firmware: driver.firmware,
    homesZOverBed: driver.homesZOverBed,
    zLimits: driver.zLimits,
    xyLimits: driver.xyLimits,
    homesZWithXy: driver.homesZWithXy,
    lost,
    isSilent: () => performance.now() - unansweredSince > 1.5 * channel.timing.silenceMs,
    refuseIfInUse: () => askInTurn(look),
    moveTo: command(driver.moveTo),
    moveBy: command(driver.moveBy),
    lift: command(lift),
    home: command(driver.home),
    dwell: command(driver.dwell),
    settle: command(driver.settle),
    position: command(() => motion.position()),
    perform: command(perform),
    converse: (line) => inTurn(() => converse(line)),
    halt,
    stopConfirmed: () => confirmation,
    close: () => (closing ??= close()),
  };
}
