import type { CameraModel } from '../../../contracts/rig/camera-model.ts';
import { calibrateRig } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { touchBedMarkers } from '../../../lib/lab/simulated-person.ts';

/** As `tablehand calibrate` does. The rig then plays on what it has measured, whatever its profile holds. */
export async function calibrate(bus: Bus, rig: string, seed: number): Promise<CameraModel> {
  await touchBedMarkers(bus, rig, seededRandom(seed));
  const model = await bus.call(calibrateRig, { rig }, { rig });
  console.error(`Calibrated, with a residual of ${model.residualMm} mm.`);
  return model;
}
