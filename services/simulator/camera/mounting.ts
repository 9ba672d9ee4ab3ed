import type { Calibration } from '../../../contracts/calibration.ts';
import type { CameraModel, Vector } from '../../../contracts/camera-model.ts';
import { type Point, radians, rounded } from '../../../contracts/geometry.ts';
import type { Pose } from '../../../contracts/motion.ts';
import { BED_MM, SKEW } from '../machine/mechanics.ts';
import { PHONE } from '../phone/body.ts';
import type { SimulatorSettings } from '../settings.ts';
import { Lens } from './lens.ts';
import { BED_MARKER_PLACES, BED_MARKER_Z_MM, HEAD_MARKER_MM } from './scenery.ts';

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

/** The pixel at which the camera shows a point of the screen's plane, with the head there. */
export function pixelShowing(settings: SimulatorSettings, [x, y]: Point, head: Pose): Point {
  const [dx, dy] = cameraShift(settings, head);
  return mountedLens(settings).project([x - dx, y - dy], PHONE.thicknessMm)!;
}

export function pointShownAt(settings: SimulatorSettings, pixel: Point, head: Pose, zMm: number): Point {
  const [dx, dy] = cameraShift(settings, head);
  const [x, y] = mountedLens(settings).pointAt(pixel, zMm);
  return [x + dx, y + dy];
}

/** What a careful calibration of this camera would measure, for the rig profile. */
export function idealCalibration(settings: SimulatorSettings): Calibration {
  const lens = mountedLens(settings);
  const { widthPx, heightPx, distortion } = lens.spec;
  const points = [40, 180].flatMap((y) =>
    [40, 180].map((x) => ({
      pixel: lens.project([x + SKEW * y, y], PHONE.thicknessMm)!.map((px) => rounded(px, 1)) as Point,
      mm: [x, y] as Point,
    })),
  );
  return { widthPx, heightPx, distortion, takenAt: { xMm: 5, yMm: BED_UNDER_CAMERA_Y_MM }, points };
}

/** What a perfect `tablehand calibrate` would measure. Its coordinates are the machine's, whose axes are skewed. */
export function idealCameraModel(settings: SimulatorSettings): CameraModel {
  const { spec, axes, position, focalPx } = mountedLens(settings);
  const { widthPx, heightPx, distortion } = spec;
  const slidesInY = settings.simBed === 'moving' && settings.simCameraMount === 'frame';
  const originY = slidesInY ? BED_UNDER_CAMERA_Y_MM : 0;
  const origin = [SKEW * originY - position[0], originY - position[1], -position[2]] as const;
  const rowOf = ([x, y, z]: Vector, scale: number) =>
    [100 * x, 100 * (SKEW * x + y), 100 * z, x * origin[0] + y * origin[1] + z * origin[2]].map((term) => term * scale);
  const focal = (2 * focalPx) / Math.hypot(widthPx, heightPx);
  const matrix = [...rowOf(axes[0], focal), ...rowOf(axes[1], focal), ...rowOf(axes[2], 1)];
  const unskewed = ([x, y, z]: Vector): Vector => [rounded(x - SKEW * y, 2), y, z];
  return {
    widthPx,
    heightPx,
    calibratedAt: new Date(0).toISOString(),
    lens: { centre: [0, 0], k1: distortion, k2: 0 },
    // Adding zero turns -0, which YAML keeps, into 0.
    projection: matrix.slice(0, -1).map((term) => rounded(term / matrix.at(-1)!, 6) + 0),
    slides: [false, slidesInY],
    headMarkerMm: unskewed(HEAD_MARKER_MM),
    bedMarkersMm: {
      blue: unskewed([...BED_MARKER_PLACES.blue, BED_MARKER_Z_MM]),
      green: unskewed([...BED_MARKER_PLACES.green, BED_MARKER_Z_MM]),
    },
    backlashMm: [settings.simBacklashMm, settings.simBacklashMm],
    // The RMS of a loss that is spread evenly from none to twice the mean.
    slip: rounded((2 * settings.simLostSteps) / Math.sqrt(3), 4),
    residualMm: 0,
  };
}
