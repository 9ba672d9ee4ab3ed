import { cv, type Mat } from '../../../../lib/imaging/opencv.ts';
import type { Colour } from './colour.ts';

/** The binding's own default darkens the picture's edge, which would then pass for a stick. */
export const smoothed = (picture: Mat, windowPx: number, sigmaPx: number): Mat =>
  picture.gaussianBlur(new cv.Size(windowPx, windowPx), sigmaPx, sigmaPx, cv.BORDER_REPLICATE);

/** A picture of sticks, ready to be probed at any point. Pixel centres lie at whole numbers. */
export class Surface {
  readonly width: number;
  readonly height: number;
  /** The change of colour over a quarter of a stick's width, as a share of the brightness. Its sign means nothing. */
  readonly slopeX: Float32Array;
  readonly slopeY: Float32Array;
  readonly steepness: Float32Array;
  private readonly rgb: Buffer;

  constructor(
    { mat: picture, rgb }: { mat: Mat; rgb: Buffer },
    readonly foreground: Uint8Array,
    readonly stickWidth: number,
    /** Like pencils, which may carry print. */
    readonly isStout: boolean,
  ) {
    [this.width, this.height] = [picture.cols, picture.rows];
    this.rgb = rgb;
    this.slopeX = new Float32Array(foreground.length);
    this.slopeY = new Float32Array(foreground.length);
    this.steepness = new Float32Array(foreground.length);
    const near = new cv.Mat(Buffer.from(foreground.buffer), this.height, this.width, cv.CV_8UC1)
      .dilate(cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(7, 7)))
      .getData();
    const smooth = smoothed(picture, 5, Math.max(0.6, stickWidth / 13)).getData();
    for (let y = 1; y < this.height - 1; y++) this.measureSlopes(smooth, near, y);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width - 1 && y < this.height - 1;
  }

  /** The nearest pixel. Outside the picture it is the corner, which has no slope. */
  indexOf(x: number, y: number): number {
    return this.contains(x, y) ? ((y + 0.5) | 0) * this.width + ((x + 0.5) | 0) : 0;
  }

  /** From 0 on the table to 1 on anything else. */
  raised(x: number, y: number): number {
    return this.contains(x, y) ? this.foreground[this.indexOf(x, y)]! / 255 : 0;
  }

  colour(x: number, y: number): Colour {
    if (!this.contains(x, y)) return [0, 0, 0];
    const { rgb } = this;
    const right = x - (x | 0);
    const down = y - (y | 0);
    const above = 3 * ((y | 0) * this.width + (x | 0));
    const below = above + 3 * this.width;
    const colour: Colour = [0.5, 0.5, 0.5];
    for (let channel = 0; channel < 3; channel++) {
      const upper = rgb[above + channel]! * (1 - right) + rgb[above + channel + 3]! * right;
      const lower = rgb[below + channel]! * (1 - right) + rgb[below + channel + 3]! * right;
      colour[channel] = upper * (1 - down) + lower * down;
    }
    return colour;
  }

  /** How fast the colour changes in the direction (dx, dy). */
  change(x: number, y: number, dx: number, dy: number): number {
    const at = this.indexOf(x, y);
    return Math.abs(this.slopeX[at]! * dx + this.slopeY[at]! * dy);
  }

  /** The strength of an edge that runs in the direction (dx, dy); negative for one that runs another way. */
  edge(x: number, y: number, dx: number, dy: number): number {
    return this.change(x, y, -dy, dx) - 2.5 * this.change(x, y, dx, dy);
  }

  private measureSlopes(rgb: Buffer, near: Buffer, y: number): void {
    const { width, slopeX, slopeY, steepness } = this;
    const row = 3 * width;
    for (let at = y * width + 1; at < (y + 1) * width - 1; at++) {
      if (near[at]! < 100) continue;
      let xx = 0;
      let xy = 0;
      let yy = 0;
      let level = 0;
      for (let i = 3 * at; i < 3 * at + 3; i++) {
        const falling = rgb[i + row + 3]! - rgb[i - row - 3]!;
        const rising = rgb[i - row + 3]! - rgb[i + row - 3]!;
        // Scharr's weights, which add up to 32; whole numbers are quicker.
        const dx = 10 * (rgb[i + 3]! - rgb[i - 3]!) + 3 * (falling + rising);
        const dy = 10 * (rgb[i + row]! - rgb[i - row]!) + 3 * (falling - rising);
        xx += dx * dx;
        xy += dx * dy;
        yy += dy * dy;
        level += rgb[i]!;
      }
      // The main axis of the three channels' gradients, by halving the angle of (xx - yy, 2 xy).
      const strength = Math.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy);
      const scale = this.stickWidth / 4 / 32 / (level / 2 + 90);
      slopeX[at] = scale * Math.sqrt(Math.max(0, strength + xx - yy) / 2);
      slopeY[at] = scale * Math.sqrt(Math.max(0, strength - xx + yy) / 2) * (xy < 0 ? -1 : 1);
      steepness[at] = scale * Math.sqrt(strength);
    }
  }
}
