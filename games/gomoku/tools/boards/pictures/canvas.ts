import { mapQuad, type Point, rectangle } from '../../../../../contracts/messages/geometry.ts';
import type { Camera } from './camera.ts';
import type { Rgb } from './dice.ts';

/** A pixel's index, its place on the board's plane, and how much of that plane it spans along each axis. */
class Pixel {
  at = 0;
  u = NaN;
  v = NaN;
  spanU = NaN;
  spanV = NaN;
}

/** One pixel object is used again and again, since numbers passed to a callback would each be allocated. */
export type Brush = (pixel: Pixel) => void;

/** A picture that is painted in the board's coordinates. Values are as a screen shows them, from 0 to about 1. */
export class Canvas {
  readonly rgb: Float32Array;
  /** How much of each pixel is neither board nor stone. */
  readonly foreign: Float32Array;
  private readonly us: Float32Array;
  private readonly vs: Float32Array;

  constructor(
    readonly camera: Camera,
    readonly width: number,
    readonly height: number,
    /** The rest stays black. */
    private readonly painted: { middle: Point; reach: number },
  ) {
    this.rgb = new Float32Array(width * height * 3);
    this.foreign = new Float32Array(width * height);
    ({ us: this.us, vs: this.vs } = camera.trace(width, height));
  }

  everywhere(brush: Brush): void {
    this.inBox(0, 0, this.width, this.height, brush);
  }

  /** At least the pixels of what is within `reach` of the place, at that height. */
  near([u, v]: Point, reach: number, height: number, brush: Brush): void {
    const square = rectangle(2 * reach, 2 * reach, u - reach, v - reach);
    const box = mapQuad(square, (corner) => this.camera.project(corner, height));
    const [xs, ys] = [box.map(([x]) => Math.floor(x)), box.map(([, y]) => Math.floor(y))];
    this.inBox(Math.min(...xs) - 1, Math.min(...ys) - 1, Math.max(...xs) + 2, Math.max(...ys) + 2, brush);
  }

  /** Covers that share of a pixel with a colour, made lighter or darker by `gain`. */
  blend(at: number, colour: Rgb, share: number, gain = 1): void {
    if (share <= 0) return;
    for (let i = 0; i < 3; i++) this.rgb[at * 3 + i]! += (colour[i]! * gain - this.rgb[at * 3 + i]!) * share;
  }

  light(at: number, gain: number): void {
    for (let i = at * 3; i < at * 3 + 3; i++) this.rgb[i]! *= gain;
  }

  private inBox(left: number, top: number, right: number, bottom: number, brush: Brush): void {
    const { us, vs, width, height } = this;
    const { middle, reach } = this.painted;
    const pixel = new Pixel();
    for (let y = Math.max(top, 0); y < Math.min(bottom, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(right, width); x++) {
        const at = y * width + x;
        const beside = x > 0 ? at - 1 : at + 1;
        const above = y > 0 ? at - width : at + width;
        const u = (pixel.u = us[at]!);
        const v = (pixel.v = vs[at]!);
        if (Math.abs(u - middle[0]) > reach || Math.abs(v - middle[1]) > reach) continue;
        pixel.at = at;
        pixel.spanU = Math.abs(us[beside]! - u) + Math.abs(us[above]! - u);
        pixel.spanV = Math.abs(vs[beside]! - v) + Math.abs(vs[above]! - v);
        brush(pixel);
      }
    }
  }
}

/** The share of a pixel that a shape covers, when the pixel's middle is `depth` inside its edge. */
export const coverage = (depth: number, span: number): number => Math.min(Math.max(depth / span + 0.5, 0), 1);
