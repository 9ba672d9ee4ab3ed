import { type Point, radians, rotate } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { undistort } from '../../../contracts/rig/calibration.ts';
import type { Vector } from '../../../contracts/rig/camera-model.ts';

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

/** Rays are traced for every so many pixels of a row, and are straight enough between to be interpolated. */
const RAY_STEP_PX = 8;

export interface Rays {
  /** Row by row, how far each ray runs in X and in Y for each millimetre that it falls. */
  slopes: Float32Array;
  /** For each row, the most by which the slopes of neighbouring pixels differ. */
  rowSteps: Float32Array;
}

/** A pinhole camera with radial distortion, over a table whose Y runs away from the viewer and whose Z is up. */
export class Lens {
  readonly position: Vector;
  readonly focalPx: number;
  readonly axes: [right: Vector, down: Vector, forward: Vector];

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
    const along = (axis: Vector) => axis[0] * offset[0] + axis[1] * offset[1] + axis[2] * offset[2];
    const [right, down, depth] = [along(this.axes[0]), along(this.axes[1]), along(this.axes[2])];
    if (depth < 1) return undefined;
    const { widthPx, heightPx, distortion } = this.spec;
    const [u, v] = [(this.focalPx * right) / depth, (this.focalPx * down) / depth];
    // Newton's method for the shrinking that `undistort` undoes.
    const bend = (distortion * 4 * (u * u + v * v)) / (widthPx ** 2 + heightPx ** 2);
    let shrink = 1;
    for (let round = 0, step = 1; round < 12 && Math.abs(step) > 1e-12; round++) {
      const bent = bend * shrink * shrink;
      step = (shrink + bent * shrink - 1) / (1 + 3 * bent);
      shrink -= step;
    }
    return [widthPx / 2 + u * shrink, heightPx / 2 + v * shrink];
  }

  /** The point at height `z` that a pixel shows. */
  pointAt(pixel: Point, z: number): Point {
    const [slopeX, slopeY] = this.slopeAt(pixel);
    const fall = this.position[2] - z;
    return [this.position[0] + slopeX * fall, this.position[1] + slopeY * fall];
  }

  rays(): Rays {
    const { widthPx, heightPx } = this.spec;
    const perRow = Math.ceil(widthPx / RAY_STEP_PX) + 1;
    const [slopes, rowSteps] = [new Float32Array(2 * perRow * heightPx), new Float32Array(heightPx)];
    for (let row = 0, at = 0; row < heightPx; row++) {
      let widest = 0;
      for (let ray = 0; ray < perRow; ray++, at += 2) {
        const slope = this.slopeAt([ray * RAY_STEP_PX + 0.5, row + 0.5]);
        slopes[at] = slope[0];
        slopes[at + 1] = slope[1];
        if (ray > 0) widest = Math.max(widest, (slope[0] - slopes[at - 2]!) ** 2 + (slope[1] - slopes[at - 1]!) ** 2);
      }
      rowSteps[row] = Math.sqrt(widest) / RAY_STEP_PX;
    }
    return { slopes, rowSteps };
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
