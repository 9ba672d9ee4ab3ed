import type { CameraModel } from '../../contracts/camera-model.ts';
import { calibrateRig } from '../../contracts/subjects.ts';
import type { Bus } from '../../services/runtime/bus.ts';
import { touchBedMarkers } from '../../services/runtime/simulated-person.ts';
import { seededRandom } from '../../services/simulator/random.ts';

/** As `tablehand calibrate` does. The rig then plays on what it has measured, whatever its profile holds. */
export async function calibrate(bus: Bus, rig: string, seed: number): Promise<CameraModel> {
  await touchBedMarkers(bus, rig, seededRandom(seed));
  const model = await bus.call(calibrateRig, { rig }, { rig });
  console.error(`Calibrated, with a residual of ${model.residualMm} mm.`);
  return model;
}
