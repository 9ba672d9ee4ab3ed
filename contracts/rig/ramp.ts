// How long a move takes on a machine that cannot reach its speed at once.
import { z } from 'zod';

export const AxisLimits = z.object({ mmPerS: z.number().positive(), mmPerS2: z.number().positive() });
export type AxisLimits = z.infer<typeof AxisLimits>;

/** How long it takes from rest to cover `mm`, or to brake over it. */
export function runUpMs(mm: number, { mmPerS, mmPerS2 }: AxisLimits): number {
  const rampMm = mmPerS ** 2 / (2 * mmPerS2);
  return 1000 * (mm < rampMm ? Math.sqrt((2 * mm) / mmPerS2) : (mm + rampMm) / mmPerS);
}

/** How far it gets from rest in `ms`. */
export function runUpMm(ms: number, { mmPerS, mmPerS2 }: AxisLimits): number {
  const [seconds, rampS] = [ms / 1000, mmPerS / mmPerS2];
  return seconds < rampS ? (mmPerS2 * seconds ** 2) / 2 : mmPerS * (seconds - rampS / 2);
}
