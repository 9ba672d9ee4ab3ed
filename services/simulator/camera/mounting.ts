import type { Calibration } from '../../../contracts/calibration.ts';
import { type Point, rounded } from '../../../contracts/geometry.ts';
import { BED_MM, SKEW } from '../machine/mechanics.ts';
import { PHONE } from '../phone/body.ts';
import type { SimulatorSettings } from '../settings.ts';
import { Lens } from './lens.ts';

/** With Y here, a moving bed lies squarely under a camera on the frame. */
export const BED_UNDER_CAMERA_Y_MM = 215;

/** The camera's place when the bed lies under it. */
export function mountedLens(settings: SimulatorSettings): Lens {
  const [widthPx, heightPx] = settings.simCameraResolution.split('x').map(Number) as Point;
  return new Lens({
    widthPx,
    heightPx,
    target: [BED_MM / 2, BED_MM / 2],
    heightMm: settings.simCameraHeightMm,
    tiltDeg: settings.simCameraTiltDeg,
    bearingDeg: 0,
    rollDeg: settings.simCameraRollDeg,
    fieldDeg: 38,
    distortion: 0.05,
  });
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
