import { z } from 'zod';
import { Failure } from '../messages/failure.ts';
import { fitHomography, type Mapping, Point } from '../messages/geometry.ts';
import type { PictureSize } from '../pictures/frame.ts';

const Measurements = z.strictObject({
  widthPx: z.int().positive(),
  heightPx: z.int().positive(),
  distortion: z.number().min(-0.3).max(0.3).default(0).describe('Radial; positive for a barrel.'),
  takenAt: z.strictObject({ xMm: z.number(), yMm: z.number() }).describe('Where the head stood for the picture.'),
  points: z
    .array(z.strictObject({ pixel: Point, mm: Point }))
    .min(4)
    .describe('Where the tool touches, at the height of the playing surface.'),
});
export type Calibration = z.infer<typeof Measurements>;

export const Calibration = Measurements.refine(isSolvable, { path: ['points'], error: 'they lie on one line' });

function isSolvable(calibration: Calibration): boolean {
  try {
    pixelsToMillimetres(calibration, calibration);
    return true;
  } catch {
    return calibration.points.length < 4; // Reported as too few already.
  }
}

/** Where a lens without distortion would have put the pixel. */
export function undistort([x, y]: Point, { widthPx, heightPx }: PictureSize, distortion: number): Point {
  const dx = x - widthPx / 2;
  const dy = y - heightPx / 2;
  const stretch = 1 + (distortion * 4 * (dx * dx + dy * dy)) / (widthPx * widthPx + heightPx * heightPx);
  return [widthPx / 2 + dx * stretch, heightPx / 2 + dy * stretch];
}

/** A calibration holds at any resolution of its shape; a picture of another shape is cropped differently. */
export function scaleTo(calibrated: PictureSize, picture: PictureSize): number {
  const scale = calibrated.widthPx / picture.widthPx;
  if (Math.abs((picture.heightPx * scale) / calibrated.heightPx - 1) <= 0.01) return scale;
  throw new Failure(
    'invalid-config',
    `The camera sends ${picture.widthPx}x${picture.heightPx} pictures, but the rig was calibrated for ` +
      `${calibrated.widthPx}x${calibrated.heightPx}.`,
  );
}

export function pixelsToMillimetres(calibration: Calibration, picture: PictureSize): Mapping {
  const scale = scaleTo(calibration, picture);
  const straighten: Mapping = (pixel) => undistort(pixel, calibration, calibration.distortion);
  const project = fitHomography(
    calibration.points.map(({ pixel }) => straighten(pixel)),
    calibration.points.map(({ mm }) => mm),
  );
  return ([x, y]) => project(straighten([x * scale, y * scale]));
}
