import type { AxisLimits } from '../../../contracts/rig/ramp.ts';
import { parsePosition } from '../gcode/link.ts';

export function frame(lineNumber: number, command: string): string {
  const body = `N${lineNumber} ${command}`;
  return `${body}*${Buffer.from(body).reduce((sum, byte) => sum ^ byte, 0)}`;
}

/** From the answer to M503. A Prusa lists two modes and does not say which is on, so the slower one counts. */
export function zLimitsIn(lines: string[]): AxisLimits | undefined {
  const values = (code: string, letter: string) =>
    lines
      .map((line) => Number(new RegExp(`\\b${code} .*?\\b${letter}([\\d.]+)`).exec(line)?.[1]))
      .filter((value) => value > 0);
  const [speeds, accelerations] = [values('M203', 'Z'), values('M201', 'Z')];
  if (speeds.length === 0 || accelerations.length === 0) return undefined;
  return { mmPerS: Math.min(...speeds), mmPerS2: Math.min(...accelerations, ...values('M204', 'T')) };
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
