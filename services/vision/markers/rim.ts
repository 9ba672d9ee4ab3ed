import { type Point, rotate } from '../../../contracts/geometry.ts';
import type { Picture } from '../picture.ts';
import { median, range } from '../statistics.ts';
import type { Blob } from './blobs.ts';

export const RAYS = 48;
const STEP_PX = 0.25;
/** This far inside the rim, anything much darker than the ink is a cable or the head, in front of the marker. */
const INSIDE_PX = 1.5;
const DARKEST_INK = 0.6;
const MIN_CONTRAST = 1.25;
const MAX_PAPER_SATURATION = 0.35;

/** Points where the disc gives way to white paper. A ray that meets glare, a shadow or anything else gives none. */
export function rimOf(picture: Picture, { centre, radiusPx }: Blob): Point[] {
  const outerPx = 1.2 * radiusPx + 1.5;
  const rays = range(RAYS).map((ray) => {
    const [dx, dy] = rotate([1, 0], (2 * Math.PI * ray) / RAYS);
    return (px: number): Point => [centre[0] + dx * px, centre[1] + dy * px];
  });
  const ink = median(rays.map((along) => brightness(colourAt(picture, along(0.55 * radiusPx)))));

  return rays.flatMap((along) => {
    const paper = colourAt(picture, along(outerPx));
    const isPaper =
      brightness(paper) > MIN_CONTRAST * ink && Math.min(...paper) > (1 - MAX_PAPER_SATURATION) * Math.max(...paper);
    if (!isPaper) return [];
    // By brightness, of which a JPEG keeps more detail than of colour; and inwards, to pass no highlight on the way.
    const halfway = (brightness(paper) + ink) / 2;
    for (let px = outerPx, before = brightness(paper); px > 0.45 * radiusPx; px -= STEP_PX) {
      const now = brightness(colourAt(picture, along(px - STEP_PX)));
      if (now < halfway) {
        const rimPx = px - (STEP_PX * (before - halfway)) / (before - now);
        const isInk = brightness(colourAt(picture, along(rimPx - INSIDE_PX))) > DARKEST_INK * ink;
        return isInk ? [along(rimPx)] : [];
      }
      before = now;
    }
    return [];
  });
}

const brightness = ([r, g, b]: number[]) => 0.299 * r! + 0.587 * g! + 0.114 * b!;

/** NaN outside the picture. A pixel's own colour lies at its middle. */
function colourAt({ rgb, width, height }: Picture, [x, y]: Point): number[] {
  const [column, row] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  if (column < 0 || row < 0 || column >= width - 1 || row >= height - 1) return [NaN, NaN, NaN];
  const [across, down] = [x - 0.5 - column, y - 0.5 - row];
  const blend = (at: number) => rgb[at]! * (1 - across) + rgb[at + 3]! * across;
  const first = (row * width + column) * 3;
  return [first, first + 1, first + 2].map((at) => blend(at) * (1 - down) + blend(at + 3 * width) * down);
}
