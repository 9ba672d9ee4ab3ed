import type { Pose } from '../../../contracts/rig/motion.ts';
import type { AxisLimits } from '../../../contracts/rig/ramp.ts';
import { poseOf } from '../gcode/link.ts';

// Single bytes, which Grbl obeys as they arrive and does not acknowledge.
export const STATUS = '?';
export const HOLD = '!';
export const RESET = '\x18';

/** After each reset. grblHAL and FluidNC begin it alike. Other lines may quote it, but only within brackets. */
export const GREETING = /^[^ -~]*Grbl\w* \d/;

/** `$10` chooses between the machine and the work position; since 1.1 the offset between them is sent now and then. */
export interface Status {
  type: 'status';
  state: string;
  machine?: Pose;
  work?: Pose;
  workOffset?: Pose;
}

/** Grbl 0.9 gives words in place of a code. */
export interface Fault {
  code?: number;
  text: string;
}

export type Reply = { type: 'ok' } | { type: 'banner' } | ({ type: 'error' | 'alarm' } & Fault) | Status;

/** The words of 0.9, for the codes that 1.1 has given them. */
const CODES_OF_WORDS: Record<string, number> = {
  'Setting disabled': 5,
  'Alarm lock': 9,
  'Line overflow': 11,
  'Unsupported command': 20,
  'Undefined feed rate': 22,
  'Hard limit': 1,
  'Soft limit': 2,
  'Abort during cycle': 3,
  'Homing fail': 9,
};

/** Undefined for chatter. */
export function parseReply(line: string): Reply | undefined {
  if (line === 'ok') return { type: 'ok' };
  if (GREETING.test(line)) return { type: 'banner' };
  const [, kind, text = ''] = /^(error|ALARM): *(.*)/.exec(line) ?? [];
  if (kind) {
    const code = /^\d+$/.test(text)
      ? Number(text)
      : Object.entries(CODES_OF_WORDS).find(([words]) => words === text)?.[1];
    return { type: kind === 'error' ? 'error' : 'alarm', code, text };
  }
  // 0.9 parts its fields with commas, and 1.1 with bars.
  const [state, ...fields] = /^<(.+)>$/.exec(line)?.[1]!.split(/\||,(?=[A-Za-z]+:)/) ?? [];
  if (state === undefined) return undefined;
  const pose = (name: string) => {
    const field = fields.find((each) => each.startsWith(`${name}:`));
    return field === undefined ? undefined : poseOf(field.slice(name.length + 1).split(','));
  };
  return { type: 'status', state, machine: pose('MPos'), work: pose('WPos'), workOffset: pose('WCO') };
}

/** From the answer to `$I`, such as "1.1h.20190830", "0.9i.20150620", "grblHAL 1.1f.20250101" or "FluidNC v3.9.1". */
export function versionIn(lines: string[]): string {
  const text = lines.join();
  const number = /\[(?:VER:)?(\d[^:\]]*)/.exec(text)?.[1] ?? 'unknown';
  return /FluidNC \S+?(?=[ :\]])/.exec(text)?.[0] ?? (text.includes('grblHAL') ? `grblHAL ${number}` : number);
}

/** The answer to `$$`, by number. */
export type Settings = Map<number, number>;

export function parseSettings(lines: string[]): Settings {
  const matches = lines.map((line) => /^\$(\d+)=(-?[\d.]+)/.exec(line)).filter((match) => match !== null);
  return new Map(matches.map(([, number, value]) => [Number(number), Number(value)]));
}

const Z_BIT = 4;
/** In grblHAL the further bits of `$22` are options. */
export const hasSwitches = (settings: Settings): boolean => ((settings.get(22) ?? 0) & 1) !== 0;
export const homesZDownwards = (settings: Settings): boolean => ((settings.get(23) ?? 0) & Z_BIT) !== 0;

/** Of the slowest of these axes, counted from 0 for X. */
export function limitsIn(settings: Settings, axes: number[]): AxisLimits | undefined {
  const least = (ofX: number) => Math.min(...axes.map((axis) => settings.get(ofX + axis) ?? 0));
  const [mmPerMinute, mmPerS2] = [least(110), least(120)];
  return mmPerMinute && mmPerS2 ? { mmPerS: mmPerMinute / 60, mmPerS2 } : undefined;
}

export const LOCKED = 9;
/** grblHAL's answer to `$X`, if `$22` says that nothing but homing unlocks it. */
export const MUST_HOME = 46;

const ERRORS: Record<number, string> = {
  5: 'homing is switched off',
  11: 'the line is too long',
  13: 'the safety door is open',
  15: 'it leaves the travel',
  20: 'it does not know it',
  22: 'no feed rate is set',
};

const ALARMS: Record<number, string> = {
  1: 'a limit switch was hit; move the head off it',
  2: "the target lies beyond its soft limits; narrow the profile's travel to $130, $131 and $132",
  3: 'it was reset while it moved',
  6: 'it was reset while it homed',
  8: 'a switch stayed pressed after homing; check it, or raise $27',
  9: 'homing found no switch; check the switches and $23',
};

const explain = (known: Record<number, string>, joint: string, { code, text }: Fault) =>
  code === undefined ? `"${text}"` : `${code}${code in known ? joint + known[code] : ''}`;

export const explainError = (error: Fault): string => `error ${explain(ERRORS, ', ', error)}`;
export const explainAlarm = (alarm: Fault): string => `alarm ${explain(ALARMS, ': ', alarm)}`;
