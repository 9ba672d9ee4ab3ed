import { type Point, radians } from '../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { TOUCHED_Z_MM } from '../builds.ts';
import { BED_MM, SKEW } from '../mechanics.ts';
import type { SimulatorSettings } from '../settings.ts';
import { Lens } from './lens.ts';

/** With Y here, a moving bed lies squarely under a camera on the frame. */
const BED_UNDER_CAMERA_Y_MM = 215;

/** The camera's place when the bed lies under it. */
export function mountedLens(settings: SimulatorSettings, bumpDeg = 0): Lens {
  const [widthPx, heightPx] = settings.simCameraResolution.split('x').map(Number) as Point;
  return new Lens({
    widthPx,
    heightPx,
    target: [BED_MM / 2 + settings.simCameraHeightMm * Math.tan(radians(bumpDeg)), BED_MM / 2],
    heightMm: settings.simCameraHeightMm,
    tiltDeg: settings.simCameraTiltDeg,
    bearingDeg: 0,
    rollDeg: settings.simCameraRollDeg + bumpDeg,
    fieldDeg: 38,
    distortion: 0.05,
  });
}

/** How far the frame has moved, as seen from the table. */
export function frameShift({ simBed }: SimulatorSettings, head: Pose): Point {
  const yMm = simBed === 'moving' ? head.yMm - BED_UNDER_CAMERA_Y_MM : 0;
  return [SKEW * yMm, yMm];
}

export const cameraShift = (settings: SimulatorSettings, head: Pose): Point =>
  settings.simCameraMount === 'frame' ? frameShift(settings, head) : [0, 0];

/** The pixel at which the camera shows a point of the touched surface, with the head there. */
export function pixelShowing(settings: SimulatorSettings, [x, y]: Point, head: Pose): Point {
  const [dx, dy] = cameraShift(settings, head);
  return mountedLens(settings).project([x - dx, y - dy], TOUCHED_Z_MM)!;
}

export function pointShownAt(settings: SimulatorSettings, pixel: Point, head: Pose, zMm: number): Point {
  const [dx, dy] = cameraShift(settings, head);
  const [x, y] = mountedLens(settings).pointAt(pixel, zMm);
  return [x + dx, y + dy];
}
