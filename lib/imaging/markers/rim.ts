import { distance, type Point, rotate } from '../../../contracts/messages/geometry.ts';
import { median, range } from '../../geometry/statistics.ts';
import type { Picture } from '../picture.ts';
import { brightness, colourAt } from '../pixels.ts';
import type { Blob } from './blobs.ts';

export const RAYS = 48;
const STEP_PX = 0.25;
/** This far inside the rim, anything much darker than the ink is a cable or the head, in front of the marker. */
const INSIDE_PX = 1.5;
const DARKEST_INK = 0.6;
/** This many rays span an eighth of a disc's rim, which bulges by 0.076 of its radius. */
const STRAIGHT_RUN = 7;
const MIN_BULGE = 0.015;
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

/** Where something white covers part of the disc, the edge runs straight, and would pass for a flatter ellipse. */
export function withoutStraightEdges(rim: Point[], radiusPx: number): Point[] {
  const straight = new Set<Point>();
  rim.forEach((from, first) => {
    const run = range(STRAIGHT_RUN, first).map((at) => rim[at % rim.length]!);
    const to = run.at(-1)!;
    const bulge = ([x, y]: Point) =>
      Math.abs((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])) / distance(from, to);
    if (Math.max(...run.map(bulge)) < MIN_BULGE * radiusPx) for (const point of run) straight.add(point);
  });
  return rim.filter((point) => !straight.has(point));
}
