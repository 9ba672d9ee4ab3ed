import type { Pose } from '../../../contracts/rig/motion.ts';
import type { AxisLimits } from '../../../contracts/rig/ramp.ts';
import { poseOf } from '../gcode/link.ts';

// Single bytes, which Grbl obeys as they arrive and does not acknowledge.
export const STATUS = '?';
export const HOLD = '!';
export const RESET = '\x18';

/** `$10` chooses between the machine and the work position; the offset between them is sent now and then. */
export interface Status {
  type: 'status';
  state: string;
  machine?: Pose;
  work?: Pose;
  workOffset?: Pose;
}

export type Reply = { type: 'ok' } | { type: 'banner' } | { type: 'error' | 'alarm'; code: number } | Status;

/** Undefined for chatter. */
export function parseReply(line: string): Reply | undefined {
  if (line === 'ok') return { type: 'ok' };
  if (/^[^ -~]*Grbl\w* \d/.test(line)) return { type: 'banner' };
  const fault = /^(error|ALARM):(\d*)/.exec(line);
  if (fault) return { type: fault[1] === 'error' ? 'error' : 'alarm', code: Number(fault[2]) };
  const [state, ...fields] = /^<(.+)>$/.exec(line)?.[1]!.split('|') ?? [];
  if (state === undefined) return undefined;
  const pose = (name: string) => {
    const field = fields.find((text) => text.startsWith(`${name}:`));
    return field === undefined ? undefined : poseOf(field.slice(name.length + 1).split(','));
  };
  return { type: 'status', state, machine: pose('MPos'), work: pose('WPos'), workOffset: pose('WCO') };
}

/** The answer to `$$`, by number. */
export type Settings = Map<number, number>;

export function parseSettings(lines: string[]): Settings {
  const matches = lines.map((line) => /^\$(\d+)=(-?[\d.]+)/.exec(line)).filter((match) => match !== null);
  return new Map(matches.map(([, number, value]) => [Number(number), Number(value)]));
}

const Z_BIT = 4;
export const hasSwitches = (settings: Settings): boolean => settings.get(22) === 1;
export const homesZDownwards = (settings: Settings): boolean => ((settings.get(23) ?? 0) & Z_BIT) !== 0;

export function zLimitsIn(settings: Settings): AxisLimits | undefined {
  const [mmPerMinute, mmPerS2] = [settings.get(112), settings.get(122)];
  return mmPerMinute && mmPerS2 ? { mmPerS: mmPerMinute / 60, mmPerS2 } : undefined;
}

export const LOCKED = 9;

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

export const explainError = (code: number): string => `error ${code}${code in ERRORS ? `, ${ERRORS[code]}` : ''}`;
export const explainAlarm = (code: number): string => `alarm ${code}${code in ALARMS ? `: ${ALARMS[code]}` : ''}`;
