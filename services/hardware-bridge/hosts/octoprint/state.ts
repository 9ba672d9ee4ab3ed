// What OctoPrint's state says of other work.
import { z } from 'zod';
import type { Failure } from '../../../../contracts/messages/failure.ts';
import type { Heater } from '../../gcode/in-use.ts';
import type { HostApi } from '../api.ts';
import { paused, printing } from '../lookout.ts';

export const Connection = z.object({
  current: z.object({
    state: z.string(),
    port: z.string().nullish(),
    baudrate: z.number().nullish(),
    printerProfile: z.string(),
  }),
});

/** Beside the heaters, a reading holds its time. */
export const Temperatures = z.record(z.string(), z.unknown());
const Reading = z.object({ actual: z.number().nullish(), target: z.number().nullish() });

const UNCONNECTED = /^(Offline|Error|Closed|Opening|Detecting|Connecting|Unknown)/;

/** A state is OctoPrint's own text, which it does not translate. One that is not known here counts as a print. */
export function jobIn(state: string): Failure | undefined {
  if (state === 'Operational' || UNCONNECTED.test(state)) return undefined;
  return state.startsWith('Paus') ? paused() : printing();
}

export const unconnected = (api: HostApi, state: string): Failure | undefined =>
  UNCONNECTED.test(state)
    ? api.fault('is not connected to the printer; switch that on, and press Connect there')
    : undefined;

export const heatersIn = (temperatures: z.infer<typeof Temperatures>): Heater[] =>
  Object.entries(temperatures)
    .filter(([name]) => /^(tool\d+|bed)$/.test(name))
    .map(([name, reading]) => {
      const { actual, target } = Reading.safeParse(reading).data ?? {};
      return { part: name === 'bed' ? 'bed' : 'nozzle', celsius: actual ?? 0, targetCelsius: target ?? 0 };
    });
