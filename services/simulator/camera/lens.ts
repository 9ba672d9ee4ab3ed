import { undistort } from '../../../contracts/calibration.ts';
import { distance, type Point, radians, rotate } from '../../../contracts/geometry.ts';
import type { PictureSize } from '../../../contracts/scene.ts';

export interface LensSpec extends PictureSize {
  /** The point of the table that the camera aims at. */
  target: Point;
  heightMm: number;
  tiltDeg: number;
  /** The side from which it leans: 0 is the front. */
  bearingDeg: number;
  rollDeg: number;
  /** Across the picture's shorter side. */
  fieldDeg: number;
  distortion: number;
}

type Vector = [number, number, number];

/** Rays are traced for every so many pixels of a row, and are straight enough between to be interpolated. */
export const RAY_STEP_PX = 8;

interface Rays {
  /** For each row: how far its rays run in X and in Y for each millimetre that they fall. */
  slopes: Float32Array[];
  /** For each row, the most by which the slopes of neighbouring pixels differ. */
  rowSteps: Float32Array;
}

/** A pinhole camera with radial distortion, over a table whose Y runs away from the viewer and whose Z is up. */
export class Lens {
  readonly position: Vector;
  readonly focalPx: number;
  readonly axes: [right: Vector, down: Vector, forward: Vector];
  private traced?: Rays;

  constructor(readonly spec: LensSpec) {
    const [tilt, bearing, roll] = [radians(spec.tiltDeg), radians(spec.bearingDeg), radians(spec.rollDeg)];
    const orient = ([x, y, z]: Vector): Vector => {
      const [rolledX, rolledY] = rotate([x, y], roll - bearing);
      const [tiltedY, tiltedZ] = rotate([rolledY, z], tilt);
      return [...rotate([rolledX, tiltedY], bearing), tiltedZ];
    };
    this.axes = [orient([1, 0, 0]), orient([0, -1, 0]), orient([0, 0, -1])];
    const [x, y, z] = this.axes[2];
    this.position = [spec.target[0] + (x / z) * spec.heightMm, spec.target[1] + (y / z) * spec.heightMm, spec.heightMm];
    this.focalPx = Math.min(spec.widthPx, spec.heightPx) / 2 / Math.tan(radians(spec.fieldDeg / 2));
  }

  /** The pixel that shows a point; undefined when the point is not in front of the camera. */
  project([x, y]: Point, z: number): Point | undefined {
    const offset = [x - this.position[0], y - this.position[1], z - this.position[2]] as Vector;
    const [right, down, depth] = this.axes.map((a) => a[0] * offset[0] + a[1] * offset[1] + a[2] * offset[2]) as Vector;
    if (depth < 1) return undefined;
    const { widthPx, heightPx, distortion } = this.spec;
    const [u, v] = [(this.focalPx * right) / depth, (this.focalPx * down) / depth];
    // Newton's method for the shrinking that `undistort` undoes.
    const bend = (distortion * 4 * (u * u + v * v)) / (widthPx ** 2 + heightPx ** 2);
    let shrink = 1;
    for (let round = 0; round < 12; round++) shrink -= (shrink + bend * shrink ** 3 - 1) / (1 + 3 * bend * shrink ** 2);
    return [widthPx / 2 + u * shrink, heightPx / 2 + v * shrink];
  }

  /** The point at height `z` that a pixel shows. */
  pointAt(pixel: Point, z: number): Point {
    const [slopeX, slopeY] = this.slopeAt(pixel);
    const fall = this.position[2] - z;
    return [this.position[0] + slopeX * fall, this.position[1] + slopeY * fall];
  }

  rays(): Rays {
    if (this.traced) return this.traced;
    const { widthPx, heightPx } = this.spec;
    const rows = Array.from({ length: heightPx }, (_, row) =>
      Array.from({ length: Math.ceil(widthPx / RAY_STEP_PX) + 1 }, (_, ray) =>
        this.slopeAt([ray * RAY_STEP_PX + 0.5, row + 0.5]),
      ),
    );
    const slopes = rows.map((row) => Float32Array.from(row.flat()));
    const rowSteps = Float32Array.from(
      rows,
      (row) => Math.max(...row.slice(1).map((slope, ray) => distance(slope, row[ray]!))) / RAY_STEP_PX,
    );
    return (this.traced = { slopes, rowSteps });
  }

  private slopeAt(pixel: Point): Point {
    const { widthPx, heightPx, distortion } = this.spec;
    const [right, down, forward] = this.axes;
    const [x, y] = undistort(pixel, this.spec, distortion);
    const [u, v] = [(x - widthPx / 2) / this.focalPx, (y - heightPx / 2) / this.focalPx];
    const fall = Math.max(1e-3, -(forward[2] + u * right[2] + v * down[2]));
    return [(forward[0] + u * right[0] + v * down[0]) / fall, (forward[1] + u * right[1] + v * down[1]) / fall];
  }
}
