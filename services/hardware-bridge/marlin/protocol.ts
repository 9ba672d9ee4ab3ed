import type { Failure } from '../../../contracts/messages/failure.ts';
import { AXES, notHomed, type Pose } from '../../../contracts/rig/motion.ts';
import type { AxisLimits } from '../../../contracts/rig/ramp.ts';
import { parsePosition, poseOf, refused } from '../gcode/link.ts';

export function frame(lineNumber: number, command: string): string {
  const body = `N${lineNumber} ${command}`;
  return `${body}*${Buffer.from(body).reduce((sum, byte) => sum ^ byte, 0)}`;
}

/** From the answer to M503. A Prusa lists two modes and does not say which is on, so the slower one counts. */
export function limitsIn(lines: string[], axes: string[]): AxisLimits | undefined {
  const values = (code: string, letter: string) =>
    lines
      .map((line) => Number(new RegExp(`\\b${code} .*?\\b${letter}([\\d.]+)`).exec(line)?.[1]))
      .filter((value) => value > 0);
  const ofAxes = (code: string) => axes.flatMap((letter) => values(code, letter));
  const [speeds, accelerations] = [ofAxes('M203'), ofAxes('M201')];
  if (speeds.length === 0 || accelerations.length === 0) return undefined;
  return { mmPerS: Math.min(...speeds), mmPerS2: Math.min(...accelerations, ...values('M204', 'T')) };
}

export type Box = Partial<Record<keyof Pose, [least: number, most: number]>>;

/** From the answer to M211; empty for a firmware that lacks it. */
export function softEndstopsIn(lines: string[]): Box {
  const corner = (name: string) =>
    poseOf(new RegExp(`${name}: *X:? ?(\\S+) +Y:? ?(\\S+) +Z:? ?(\\S+)`).exec(lines.join(' '))?.slice(1) ?? []);
  const [least, most] = [corner('Min'), corner('Max')];
  return least && most ? Object.fromEntries(AXES.map((axis) => [axis, [least[axis], most[axis]]])) : {};
}

export type Reply =
  | { type: 'ok' | 'busy' | 'position' | 'banner' | 'must-home' }
  | { type: 'resend'; lineNumber: number }
  | { type: 'unknown-command'; command: string }
  | { type: 'error' | 'halted'; text: string };

/** Undefined for chatter. */
export function parseReply(line: string): Reply | undefined {
  const resend = /^(?:Resend:?|rs)\s*N?(\d+)/i.exec(line);
  if (resend) return { type: 'resend', lineNumber: Number(resend[1]) };
  const unknown = /^echo:\s*Unknown command:\s*"(.*)"/.exec(line) ?? /^Unknown [GM] code: (.*)/.exec(line);
  if (unknown) return { type: 'unknown-command', command: unknown[1]! };
  if (/^ok\b/.test(line)) return { type: 'ok' };
  if (/^(echo:)?busy:/.test(line)) return { type: 'busy' };
  if (parsePosition(line)) return { type: 'position' };
  // A board that resets often sends a few bytes of noise first.
  if (/^[^ -~]*start$/.test(line)) return { type: 'banner' };
  if (/^echo:\s*Home [XYZ ]*first/i.test(line)) return { type: 'must-home' };
  if (/^Error:.*(halted|kill\(\)|stopped)/i.test(line)) return { type: 'halted', text: line };
  // An error about a line's number or checksum is followed by a Resend, which says all that is needed.
  if (/^Error:/.test(line) && !/Last Line/i.test(line)) return { type: 'error', text: line };
  return undefined;
}

/** Marlin has no `Error:` for these, short of halting. */
const CANNOT_FAIL = /^(G[014]|G21|G90|M(27|84|105|106|107|110|114|115|118|400|410|503))\b/;
/** The card, the display, the sensors and the serial port are served between commands, and while one waits. */
const OF_BACKGROUND =
  /\b(SD|TF|card|volume|root|file|serial|RX BUF|I2C|EEPROM|TMC|driver|fan|temp)|openRoot|M(IN|AX)TEMP/i;

/** Whether an `Error:` line that came before the `ok` of a command can be about that command. */
export const isAbout = (command: string | undefined, error: string): boolean =>
  command !== undefined && !CANNOT_FAIL.test(command) && !OF_BACKGROUND.test(error);

/** Marlin says `ok` to what it refuses, too. */
export function refusalIn(command: string, answer: string[]): Failure | undefined {
  for (const reply of answer.map(parseReply)) {
    if (reply?.type === 'must-home') return notHomed();
    if (reply?.type === 'error' && isAbout(command, reply.text)) return refused(command, reply.text);
    if (reply?.type === 'unknown-command' && reply.command === command) return refused(command, 'it does not know it');
  }
  return undefined;
}
