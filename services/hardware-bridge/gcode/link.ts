import { Failure } from '../../../contracts/messages/failure.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import type { Channel } from './channel.ts';

/** One firmware's way of taking commands and of stopping. All but `stop` and `lastWords` run in a turn of the channel. */
export interface Link {
  /** Resolves once the command is taken, and throws if it is refused. It may rightly take `patienceMs`. */
  send(command: string, patienceMs?: number): Promise<void>;
  /** As `send`, but a refusal is just another answer. */
  ask(command: string, patienceMs?: number): Promise<string[]>;
  /** Exact at rest. */
  position(): Promise<Pose>;
  /** With nothing of ours queued: whether the machine says so at once. If not, its answer is left to `untilAtRest`. */
  isAtRest(): Promise<boolean>;
  /** Writes the stop at once. */
  stop(): void;
  /** What to write as a connection is given up while the machine is at work. */
  lastWords(): string;
  /** After `stop`: resolves once the machine is known to be at rest, by a harsher stop if need be, and throws if not. */
  untilAtRest(): Promise<void>;
  /** After that: resolves when the firmware listens again, with whether it has kept its position. */
  recover(): Promise<boolean>;
}

/** Homing, and whatever a person types, may take this long without a word. */
export const UNHURRIED_MS = 180_000;

/** A firmware that has nothing to wait for answers far sooner, even on a loaded Raspberry Pi. */
export const AT_ONCE_MS = 1000;

export const RESTARTED = 'The gantry restarted, and has lost its position.';

export const stoppedAnswering = (command: string): string =>
  `The gantry stopped answering after "${command}"; check its cable and its power.`;

export const refused = (command: string, reason: string): Failure =>
  new Failure('gantry-fault', `The firmware refused "${command}": ${reason}.`);

/** A position as Marlin and Klipper report it. */
export function parsePosition(line: string): Pose | undefined {
  const match = /^X:\s*(-?[\d.]+)\s*Y:\s*(-?[\d.]+)\s*Z:\s*(-?[\d.]+)/.exec(line);
  return match ? poseOf(match.slice(1)) : undefined;
}

export async function askPosition(link: Link, channel: Channel, firmware: string): Promise<Pose> {
  const pose = (await link.ask('M114')).map(parsePosition).findLast(Boolean);
  if (!pose) throw channel.lose(`The gantry does not report its position as ${firmware} does.`);
  return pose;
}

/** Marlin and Klipper answer M400 only when their moves are done. */
export async function endsMovesAtOnce(channel: Channel): Promise<boolean> {
  channel.discardUnread();
  channel.write('M400\n');
  return channel.hears(/^ok\b/, AT_ONCE_MS);
}

export function poseOf(numbers: string[]): Pose | undefined {
  const [xMm = NaN, yMm = NaN, zMm = NaN] = numbers.map(Number);
  return Number.isFinite(xMm + yMm + zMm) ? { xMm, yMm, zMm } : undefined;
}
