import { workerTask } from '../../runtime/workers.ts';
import { phoneFace } from '../phone/face.ts';
import type { SimulatorSettings } from '../settings.ts';
import type { Lens } from './lens.ts';
import { cameraShift, frameShift, mountedLens } from './mounting.ts';
import { render, type Slab } from './render.ts';
import { bedSlabs, DESK, headSlabs, type Moment, phoneSlabs } from './scenery.ts';
import { expose } from './sensor.ts';

interface Shot {
  settings: SimulatorSettings;
  moment: Moment;
  frameNumber: number;
}

/** Kept, because working out its rays costs more than a picture. */
let mounted: { bumpDeg: number; lens: Lens } | undefined;

export default workerTask(async ({ settings, moment, frameNumber }: Shot) => {
  const { cameraBumpDeg: bumpDeg, markerGlare } = moment.faults;
  if (mounted?.bumpDeg !== bumpDeg) mounted = { bumpDeg, lens: mountedLens(settings, bumpDeg) };
  const { lens } = mounted;
  const [dx, dy] = cameraShift(settings, moment.head);
  const asSeen = (slab: Slab): Slab => ({ ...slab, centre: [slab.centre[0] - dx, slab.centre[1] - dy] });

  const face = await phoneFace(moment.canvas, (1.3 * lens.focalPx) / settings.simCameraHeightMm);
  const head = settings.simFirmware === 'none' ? [] : headSlabs(moment.head, markerGlare);
  const slabs = [...bedSlabs(frameShift(settings, moment.head)[1]), ...phoneSlabs(moment.phone, face), ...head];
  return expose(render(lens, slabs.map(asSeen), DESK), lens.spec, {
    // A window to one side, and a lens that darkens the corners.
    light: (u, v) => (0.92 - 0.2 * u - 0.1 * v) * (1 - 0.16 * (u * u + v * v)),
    tint: [1.03, 1, 0.95],
    blurPx: 0.6,
    noise: 3,
    jpegQuality: 78,
    seed: frameNumber,
  });
});
