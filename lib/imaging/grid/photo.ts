import { distance, type Mapping, type Point } from '../../../contracts/messages/geometry.ts';
import { cv, type Mat, takeData } from '../opencv.ts';
import type { Picture } from '../picture.ts';
import type { Pixels } from '../pixels.ts';
import type { Box } from './grid.ts';
import { basicNetworks, type Networks } from './network.ts';
import { resample } from './resample.ts';

/** From this many pixels between samples, a thin line could fall between them. */
const WIDEST_STEP_PX = 1.7;

/** A decoded picture, which can be looked at in any place and at any scale, and the networks that look at it. */
export class Photo {
  constructor(
    readonly picture: Picture,
    readonly networks = basicNetworks(),
    /** Each is half as large as the one before. */
    private readonly levels: Pixels[] = [picture],
  ) {}

  seenBy(networks: Networks): Photo {
    return new Photo(this.picture, networks, this.levels);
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
    const rgb = resample(level, width, height, (x, y) => {
      const [across, down] = at(x, y);
      return [across * scale, down * scale];
    });
    return new cv.Mat(rgb, height, width, cv.CV_8UC3);
  }

  private levelFor(stepPx: number): [Pixels, scale: number] {
    let index = 0;
    while (stepPx / 2 ** index >= WIDEST_STEP_PX) {
      const level = this.levels[index]!;
      if (Math.min(level.width, level.height) < 4) break;
      this.levels[++index] ??= halved(level);
    }
    return [this.levels[index]!, 2 ** -index];
  }
}

function halved({ rgb, width, height }: Pixels): Pixels {
  const [across, down] = [width >> 1, height >> 1];
  // In this order of arguments, the pixels are not copied.
  const even = new cv.Mat(2 * down, 2 * across, cv.CV_8UC3, rgb, 3 * width);
  return { width: across, height: down, rgb: takeData(even.resize(down, across, 0, 0, cv.INTER_AREA)) };
}
