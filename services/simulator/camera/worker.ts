import { workerTask } from '../../runtime/workers.ts';
import { boardScenery } from '../gomoku/scenery.ts';
import { phoneScenery } from '../phone/scenery.ts';
import type { SimulatorSettings } from '../settings.ts';
import type { Moment } from '../table.ts';
import { Easel } from './easel.ts';
import { cameraShift, frameShift, mountedLens } from './mounting.ts';
import type { Slab } from './render.ts';
import { bedSlabs, DESK, headSlabs } from './scenery.ts';
import { expose } from './sensor.ts';

interface Shot {
  settings: SimulatorSettings;
  moment: Moment;
  frameNumber: number;
}

const BLUR_PX = 0.6;
/** Below this lie the bed, and what is printed or stuck on it. */
const FLOOR_MM = 0.15;

/** Kept, with its rays and its layers, until the camera is knocked. */
let mounted: { bumpDeg: number; easel: Easel } | undefined;

export default workerTask(async ({ settings, moment, frameNumber }: Shot) => {
  const { cameraBumpDeg: bumpDeg, markerGlare } = moment.faults;
  if (mounted?.bumpDeg !== bumpDeg)
    mounted = { bumpDeg, easel: new Easel(mountedLens(settings, bumpDeg), DESK, BLUR_PX) };
  const { easel } = mounted;
  const { lens } = easel;
  const [dx, dy] = cameraShift(settings, moment.head);
  const asSeen = (slab: Slab): Slab => ({ ...slab, centre: [slab.centre[0] - dx, slab.centre[1] - dy] });

  const { table } = moment;
  const [x, y, z] = lens.position;
  const {
    slabs: laid,
    tool,
    topMm,
  } = table.kind === 'phone'
    ? await phoneScenery(table, (1.3 * lens.focalPx) / settings.simCameraHeightMm)
    : boardScenery(table, [x + dx, y + dy, z]);
  const head = settings.simFirmware === 'none' ? [] : headSlabs(moment.head, tool, topMm + 0.01, markerGlare);
  const slabs = [...bedSlabs(frameShift(settings, moment.head)[1]), ...laid, ...head];
  return expose(easel.paint(slabs.map(asSeen), [FLOOR_MM, topMm]), lens.spec, {
    // A window to one side, and a lens that darkens the corners.
    light: (u, v) => (0.92 - 0.2 * u - 0.1 * v) * (1 - 0.16 * (u * u + v * v)),
    tint: [1.03, 1, 0.95],
    blurPx: 0, // The easel has blurred it.
    noise: 3,
    jpegQuality: 78,
    seed: frameNumber,
  });
});
