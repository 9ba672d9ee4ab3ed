import { distance, type Mapping, type Point } from '../../../contracts/messages/geometry.ts';
import { cv, type Mat } from '../opencv.ts';
import type { Picture } from '../picture.ts';
import type { Pixels } from '../pixels.ts';
import type { Box } from './grid.ts';

/** What a view shows beyond the picture's edge. */
const BEYOND = 128;
/** From this many pixels between samples, a thin line could fall between them. */
const WIDEST_STEP_PX = 1.7;
/** A view follows its mapping exactly at the corners of blocks this large, and linearly within them. */
const BLOCK_PX = 8;

type Level = Pixels & { mat: Mat };

/** A decoded picture, which can be looked at in any place and at any scale. */
export class Photo {
  /** Each is half as large as the one before. */
  private readonly levels: Level[];

  constructor(readonly picture: Picture) {
    this.levels = [{ ...picture, mat: new cv.Mat(picture.rgb, picture.height, picture.width, cv.CV_8UC3) }];
  }

  holds([x, y]: Point, slackPx = 0): boolean {
    return Math.min(x, y, this.picture.width - x, this.picture.height - y) >= -slackPx;
  }

  /** A part of the picture, given in its pixels, as `width` by `height` others. Both are multiples of 8. */
  part(box: Box, width: number, height: number): Mat {
    return this.view(([x, y]) => [x, y], box, width, height);
  }

  /** What `toPicture` makes of a box, seen square on. `width` and `height` are multiples of 8. */
  view(toPicture: Mapping, { left, top, right, bottom }: Box, width: number, height: number): Mat {
    const at = (x: number, y: number) =>
      toPicture([left + ((right - left) * x) / width, top + ((bottom - top) * y) / height]);
    const middle = at(width / 2, height / 2);
    const stepPx = Math.sqrt(
      distance(middle, at(width / 2 + 1, height / 2)) * distance(middle, at(width / 2, height / 2 + 1)),
    );
    const [level, scale] = this.levelFor(stepPx);
    const rowOfCorners = (y: number) =>
      Array.from({ length: width / BLOCK_PX + 1 }, (_, block): Point => {
        const [across, down] = at(block * BLOCK_PX, y);
        return [across * scale - 0.5, down * scale - 0.5];
      });
    const rgb = Buffer.allocUnsafe(3 * width * height);
    let above = rowOfCorners(0);
    for (let y = 0; y < height; y += BLOCK_PX) {
      const below = rowOfCorners(y + BLOCK_PX);
      sampleBand(level, above, below, rgb, 3 * y * width);
      above = below;
    }
    return new cv.Mat(rgb, height, width, cv.CV_8UC3);
  }

  private levelFor(stepPx: number): [Level, scale: number] {
    let index = 0;
    while (stepPx / 2 ** index >= WIDEST_STEP_PX) {
      const { mat, width, height } = this.levels[index]!;
      if (Math.min(width, height) < 4) break;
      this.levels[++index] ??= halved(mat, width >> 1, height >> 1);
    }
    return [this.levels[index]!, 2 ** -index];
  }
}

function halved(whole: Mat, width: number, height: number): Level {
  const mat = whole.getRegion(new cv.Rect(0, 0, 2 * width, 2 * height)).resize(height, width, 0, 0, cv.INTER_AREA);
  return { mat, width, height, rgb: mat.getData() };
}

/** Fills one row of blocks. The binding has no `remap`, which would do this. */
function sampleBand({ rgb, width, height }: Pixels, above: Point[], below: Point[], out: Buffer, first: number): void {
  const line = 3 * width;
  let to = first;
  for (let row = 0; row < BLOCK_PX; row++) {
    const share = (row + 0.5) / BLOCK_PX;
    let endX = above[0]![0] + (below[0]![0] - above[0]![0]) * share;
    let endY = above[0]![1] + (below[0]![1] - above[0]![1]) * share;
    for (let block = 1; block < above.length; block++) {
      const startX = endX;
      const startY = endY;
      endX = above[block]![0] + (below[block]![0] - above[block]![0]) * share;
      endY = above[block]![1] + (below[block]![1] - above[block]![1]) * share;
      const stepX = (endX - startX) / BLOCK_PX;
      const stepY = (endY - startY) / BLOCK_PX;
      for (let column = 0.5; column < BLOCK_PX; column++, to += 3) {
        const x = startX + stepX * column;
        const y = startY + stepY * column;
        if (!(x >= -1 && y >= -1 && x <= width && y <= height)) {
          out[to] = out[to + 1] = out[to + 2] = BEYOND;
          continue;
        }
        // In 256ths of a pixel.
        const fineX = Math.max(0, Math.min((x * 256) | 0, (width - 1) * 256 - 1));
        const fineY = Math.max(0, Math.min((y * 256) | 0, (height - 1) * 256 - 1));
        const across = fineX & 255;
        const down = fineY & 255;
        let from = (fineY >> 8) * line + 3 * (fineX >> 8);
        for (let channel = 0; channel < 3; channel++, from++) {
          const upper = rgb[from]! * (256 - across) + rgb[from + 3]! * across;
          const lower = rgb[from + line]! * (256 - across) + rgb[from + line + 3]! * across;
          out[to + channel] = (upper * (256 - down) + lower * down + 32768) >> 16;
        }
      }
    }
  }
}
