import { type Action, isPinAction } from '../../../contracts/devices.ts';
import { Failure, isFailure, messageOf } from '../../../contracts/failure.ts';
import type { Pose } from '../../../contracts/motion.ts';
import { connectionClosed, type Gantry } from '../gantry.ts';
import type { Channel } from './channel.ts';
import { type Link, UNHURRIED_MS } from './link.ts';
import type { Motion } from './motion.ts';

/** What differs between firmwares. Its commands are called one at a time. */
export interface Driver extends Pick<
  Gantry,
  'firmware' | 'homesZOverBed' | 'zLimits' | 'moveTo' | 'moveBy' | 'home' | 'dwell' | 'settle'
> {
  link: Link;
  motion: Motion;
  /** Fails with `not-homed` if the firmware does not allow it. */
  lift: (mm: number, speedMmPerS: number) => Promise<void>;
  /** Gives back the idle time-out that the set-up took away. */
  farewell: string[];
}

/** A servo command, or a dwell in a list of commands, is answered only when it has ended. */
const ACTION_MS = 10_000;

export function linesOf(action: Action = []): string[] {
  if (!isPinAction(action)) return [action].flat();
  throw new Failure('invalid-config', `A G-code controller cannot drive pin ${action.pin}; give it a G-code command.`);
}

/** What the firmwares have in common: taking turns, the safe state, halting, the heartbeat and closing. */
export async function gcodeGantry(channel: Channel, driver: Driver, safeState: string[]): Promise<Gantry> {
  const { link, motion } = driver;
  let isSetUp = false;
  let unfinished = 0;
  let halting: Promise<Pose | undefined> | undefined;
  let closing: Promise<void> | undefined;

  async function sendAll(commands: string[]) {
    for (const command of commands) await link.send(command);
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
    unfinished++;
    return channel.inTurn(work).finally(() => unfinished--);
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
    for (const line of lines) {
      if (/^G(?!0?4\b)/.test(line)) expectAnything();
      await link.send(line, ACTION_MS);
    }
  }

  async function converse(typed: string) {
    if (!/^[ -~]*$/.test(typed)) throw new Failure('bad-input', 'G-code is one line of plain ASCII characters.');
    const line = typed.replace(/;.*/, '').trim();
    // Marlin gives no answer to an empty line.
    if (!line) return [];
    expectAnything();
    return link.ask(line, UNHURRIED_MS);
  }

  async function recover() {
    try {
      const hasKeptPosition = await link.recover();
      motion.cameToRest();
      motion.forgetPosition();
      await sendAll(safeState);
      await setUp();
      return hasKeptPosition ? await motion.position() : undefined;
    } catch (error) {
      throw channel.lose(messageOf(error));
    } finally {
      halting = undefined;
    }
  }

  function halt(cause: Failure) {
    if (!halting) link.stop();
    channel.interrupt(cause);
    return (halting ??= channel.uninterrupted(recover));
  }

  async function beat() {
    try {
      if (channel.isIdle) await channel.inTurn(() => link.position());
    } catch (error) {
      // Nobody waits for this answer, so a fault can only be told as a loss.
      if (!halting) channel.lose(messageOf(error));
    }
  }

  async function close() {
    try {
      if (halting || unfinished > 0 || !motion.isAtRest) await halt(connectionClosed());
      await channel.uninterrupted(() => sendAll([...safeState, ...driver.farewell]));
      delete channel.lastWords;
    } catch {
      // The last words do what can still be done.
    }
    await channel.close();
  }

  await sendAll(safeState);
  await setUp();
  const heartbeat = setInterval(() => void beat(), channel.timing.heartbeatMs).unref();
  void channel.lost.then(() => clearInterval(heartbeat));

  return {
    firmware: driver.firmware,
    homesZOverBed: driver.homesZOverBed,
    zLimits: driver.zLimits,
    lost: channel.lost,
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
    close: () => (closing ??= close()),
  };
}
