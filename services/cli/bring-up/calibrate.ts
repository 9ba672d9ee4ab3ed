import { Failure } from '../../../contracts/messages/failure.ts';
import type { CameraModel } from '../../../contracts/rig/camera-model.ts';
import { calibrateRig, calibrating } from '../../../contracts/subjects/index.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { touchBedMarkers } from '../../../lib/lab/simulated-person.ts';
import { type LabOptions, withPlanner } from '../../../lib/terminal/connect.ts';
import { answer, interrupted, progressBar, showProgress, tell } from '../../../lib/terminal/terminal.ts';

export function calibrate(options: LabOptions): Promise<void> {
  return withPlanner(options, async (lab, rig) => {
    const { bus } = lab;
    await lab.require('vision');
    const { cameraModel, touches } = await lab.measured(rig);
    if (!cameraModel && !(touches.blue && touches.green) && (await lab.isSimulated(rig))) {
      tell('A simulated person jogs the tip onto the two bed markers.');
      await touchBedMarkers(bus, rig, seededRandom(1));
    }

    const withdrawal = new AbortController();
    void interrupted().then(() => withdrawal.abort(new Failure('cancelled', 'The calibration was broken off.')));
    tell('Visiting a grid of points. Ctrl-C breaks off; "tablehand stop" halts at once.');
    bus.subscribe(calibrating, { rig }, ({ done, total }) => showProgress(progressBar(done, total)));
    const model = await bus.call(calibrateRig, { rig }, { rig }, withdrawal);
    answer(options, model, describe(model));
  });
}

function describe({ residualMm, headMarkerMm, backlashMm, slip, lens }: CameraModel): string {
  const mm = (values: number[]) => values.map((value, axis) => `${'XYZ'[axis]} ${value.toFixed(2)}`).join(', ');
  return [
    `Calibrated, with a residual of ${residualMm} mm.`,
    `  Marker from tip  ${mm(headMarkerMm)} mm`,
    `  Backlash         ${mm(backlashMm)} mm`,
    `  Lens distortion  ${(100 * (lens.k1 + lens.k2)).toFixed(1)} % at the corners`,
    slip > 0
      ? `  Moves err by ${(100 * slip).toFixed(1)} % of their length, so the camera will check them.`
      : '  The machine is accurate, so moves need no checking.',
  ].join('\n');
}
