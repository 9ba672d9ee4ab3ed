import { validate } from '../../contracts/messages/failure.ts';
import { refuseLaterVersion } from '../../contracts/messages/versions.ts';
import { Measured, NOTHING_MEASURED } from '../../contracts/rig/measured.ts';
import type { Storage } from './storage.ts';

export async function loadMeasured({ calibrations }: Storage, rig: string): Promise<Measured> {
  const entry = await calibrations.get(rig);
  if (entry?.operation !== 'PUT') return NOTHING_MEASURED;
  const what = `The stored calibration of rig ${rig}`;
  refuseLaterVersion(entry.json(), Measured.shape.version.value, what, 'not-calibrated');
  return validate(Measured, entry.json(), what, 'not-calibrated');
}

export async function saveMeasured({ calibrations }: Storage, rig: string, measured: Measured): Promise<void> {
  await calibrations.put(rig, JSON.stringify(Measured.parse(measured)));
}
