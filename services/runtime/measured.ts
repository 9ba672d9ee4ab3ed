import { validate } from '../../contracts/failure.ts';
import { Measured, NOTHING_MEASURED } from '../../contracts/measured.ts';
import type { Storage } from './storage.ts';

export async function loadMeasured({ calibrations }: Storage, rig: string): Promise<Measured> {
  const entry = await calibrations.get(rig);
  if (entry?.operation !== 'PUT') return NOTHING_MEASURED;
  return validate(Measured, entry.json(), `The stored calibration of rig ${rig}`, 'not-calibrated');
}

export async function saveMeasured({ calibrations }: Storage, rig: string, measured: Measured): Promise<void> {
  await calibrations.put(rig, JSON.stringify(Measured.parse(measured)));
}
