// Between pixels and millimetres. "Straight" points are those of a lens without distortion, in half diagonals.
import { distance, type Point } from '../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import { scaleTo } from '../../contracts/rig/calibration.ts';
import type { CameraModel, Vector } from '../../contracts/rig/camera-model.ts';

export type Optics = Pick<CameraModel, 'widthPx' | 'heightPx' | 'lens' | 'projection' | 'slides'>;

/** The projection takes decimetres, which keeps its numbers near 1. */
export const UNIT_MM = 100;

export const halfDiagonal = ({ widthPx, heightPx }: PictureSize): number => Math.sqrt(widthPx ** 2 + heightPx ** 2) / 2;

export function straighten(optics: Omit<Optics, 'projection' | 'slides'>, pixel: Point, picture: PictureSize): Point {
  const { centre, k1, k2 } = optics.lens;
  const scale = scaleTo(optics, picture);
  const x = (pixel[0] * scale - optics.widthPx / 2) / halfDiagonal(optics) - centre[0];
  const y = (pixel[1] * scale - optics.heightPx / 2) / halfDiagonal(optics) - centre[1];
  const squared = x * x + y * y;
  const stretch = 1 + k1 * squared + k2 * squared * squared;
  return [centre[0] + x * stretch, centre[1] + y * stretch];
}

/** The inverse of `straighten`. */
export function bend(optics: Omit<Optics, 'projection' | 'slides'>, straight: Point, picture: PictureSize): Point {
  const { centre, k1, k2 } = optics.lens;
  const [x, y] = [straight[0] - centre[0], straight[1] - centre[1]];
  let stretch = 1;
  for (let round = 0; round < 12; round++) {
    // The lens was measured only within the picture, and beyond it the polynomial runs wild.
    const squared = Math.min((x * x + y * y) / stretch ** 2, 1.2);
    stretch = 1 + k1 * squared + k2 * squared * squared;
  }
  const scale = scaleTo(optics, picture);
  return [
    ((centre[0] + x / stretch) * halfDiagonal(optics) + optics.widthPx / 2) / scale,
    ((centre[1] + y / stretch) * halfDiagonal(optics) + optics.heightPx / 2) / scale,
  ];
}

/** How far the table has slid under the camera, with the carriage here. */
export const slideOf = ({ slides }: Pick<Optics, 'slides'>, carriage: Point): Point => [
  slides[0] ? carriage[0] : 0,
  slides[1] ? carriage[1] : 0,
];

/** Where a point of the table, or above it, appears. */
export function project(optics: Optics, point: Vector, carriage: Point): Point {
  const [slideX, slideY] = slideOf(optics, carriage);
  const [x, y, z] = [(point[0] - slideX) / UNIT_MM, (point[1] - slideY) / UNIT_MM, point[2] / UNIT_MM];
  const m = optics.projection;
  const row = (at: number) => m[at]! * x + m[at + 1]! * y + m[at + 2]! * z + (m[at + 3] ?? 1);
  return [row(0) / row(8), row(4) / row(8)];
}

/** The point at height `zMm` that a pixel shows. */
export function tablePoint(optics: Optics, pixel: Point, picture: PictureSize, zMm: number, carriage: Point): Point {
  const m = optics.projection;
  const z = zMm / UNIT_MM;
  const [[a, b, e], [c, d, f]] = straighten(optics, pixel, picture).map((seen, axis): Vector => {
    const at = 4 * axis;
    return [m[at]! - seen * m[8]!, m[at + 1]! - seen * m[9]!, seen * (m[10]! * z + 1) - m[at + 2]! * z - m[at + 3]!];
  }) as [Vector, Vector];
  const perUnit = UNIT_MM / (a * d - b * c);
  const [slideX, slideY] = slideOf(optics, carriage);
  return [(e * d - b * f) * perUnit + slideX, (a * f - e * c) * perUnit + slideY];
}

/** In the direction that the camera resolves best. */
export function pixelsPerMm(optics: Optics, pixel: Point, picture: PictureSize, zMm: number): number {
  const shown = (dx: number, dy: number) => tablePoint(optics, [pixel[0] + dx, pixel[1] + dy], picture, zMm, [0, 0]);
  return 1 / Math.min(distance(shown(0, 0), shown(1, 0)), distance(shown(0, 0), shown(0, 1)));
}
