import { distance, rectangle } from '../../../contracts/geometry.ts';
import { cv, type Mat } from '../opencv.ts';
import { rectify } from '../rectify.ts';
import type { Grid } from './lattice.ts';

const CELL_PX = 32;

/** A box in grid units. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A grid seen square on, with a cell's breadth of its surroundings, addressed in grid units. */
export class Cells {
  /** The size of a cell in the picture itself, which bounds the detail that can be seen. */
  readonly pitchPx: number;
  /** The picture ends at the grid's border on every side, so nothing can be learnt from its surroundings. */
  readonly isCroppedTight: boolean;
  private readonly rgb: Buffer;

  constructor(
    colour: Mat,
    readonly grid: Grid,
  ) {
    const { corners, width, height } = grid;
    this.pitchPx = Math.min(distance(corners[0], corners[1]) / width, distance(corners[0], corners[3]) / height);
    const frame = rectangle(colour.cols, colour.rows);
    this.isCroppedTight = corners.every((corner, index) => distance(corner, frame[index]!) < 0.45 * this.pitchPx);
    // Sampling skips pixels when it shrinks, and a screen's own pixel pattern would alias.
    const shrink = this.pitchPx / CELL_PX;
    const source = shrink > 1.5 ? colour.gaussianBlur(new cv.Size(0, 0), shrink / 3) : colour;
    this.rgb = rectify(source, corners, width * CELL_PX, height * CELL_PX, CELL_PX);
  }

  /** A box within a cell, which is counted in reading order. */
  boxIn(index: number, left: number, top: number, right: number, bottom: number): Box {
    const [x, y] = [index % this.grid.width, Math.floor(index / this.grid.width)];
    return { left: x + left, top: y + top, right: x + right, bottom: y + bottom };
  }

  /** The brightness of each pixel in the box, from 0 to 255. */
  brightness(box: Box): number[] {
    return this.map(box, (red, green, blue) => 0.299 * red + 0.587 * green + 0.114 * blue);
  }

  /** How far red exceeds the other channels in each pixel. */
  redness(box: Box): number[] {
    return this.map(box, (red, green, blue) => red - Math.max(green, blue));
  }

  private map({ left, top, right, bottom }: Box, measure: (red: number, green: number, blue: number) => number) {
    const px = (units: number) => Math.round((units + 1) * CELL_PX);
    const stride = px(this.grid.width + 1);
    const values: number[] = [];
    for (let y = px(top); y < px(bottom); y++) {
      for (let x = px(left); x < px(right); x++) {
        const at = (y * stride + x) * 3;
        values.push(measure(this.rgb[at]!, this.rgb[at + 1]!, this.rgb[at + 2]!));
      }
    }
    return values;
  }
}
