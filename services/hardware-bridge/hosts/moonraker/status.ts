// What Klipper's status objects say of other work.
import { z } from 'zod';
import type { Failure } from '../../../../contracts/messages/failure.ts';
import type { Heater } from '../../gcode/in-use.ts';
import { paused, printing } from '../lookout.ts';

/** By object and field. An object that the printer lacks has no fields, or null for each. */
export const Status = z.record(z.string(), z.record(z.string(), z.unknown()));
export type Status = z.infer<typeof Status>;

const HEATER = ['temperature', 'target'];
const NOZZLES = ['extruder', ...[1, 2, 3, 4, 5, 6, 7].map((number) => `extruder${number}`)];

export const WATCHED: Record<string, string[]> = {
  print_stats: ['state'],
  pause_resume: ['is_paused'],
  idle_timeout: ['state'],
  gcode_move: ['gcode_position'],
  heater_bed: HEATER,
  ...Object.fromEntries(NOZZLES.map((name) => [name, HEATER])),
};

export function jobIn({ print_stats, pause_resume }: Status): Failure | undefined {
  if (print_stats?.state === 'paused' || pause_resume?.is_paused) return paused();
  return print_stats?.state === 'printing' ? printing() : undefined;
}

export const heatersIn = (status: Status): Heater[] =>
  [...NOZZLES, 'heater_bed'].map((name) => ({
    part: name === 'heater_bed' ? 'bed' : 'nozzle',
    celsius: Number(status[name]?.temperature ?? 0),
    targetCelsius: Number(status[name]?.target ?? 0),
  }));
