// A table that slides under the camera.
import {
  between,
  distance,
  fitHomography,
  isInside,
  type Point,
  type Quad,
  scaledQuad,
} from '../../../contracts/messages/geometry.ts';
import type { Picture } from '../../../lib/imaging/picture.ts';
import { difference, pixelColour, pointOf } from './thumbnail.ts';

/** Of a thumbnail: far less than a finger. */
const STEP_PX = 1.5;
const MOST_TRIES = 200;
const EVERY_PIXEL = 29;
/** So that the head, or a hand, does not outweigh the table. */
const MOST_DIFFERENCE = 90;

/** The table's corners in two thumbnails. */
interface Slide {
  then: Quad;
  now: Quad;
}

/** Of all places on the table's way, the one at which the two pictures agree best. */
export function whereTableIs(now: Picture, clear: Picture, table: Slide & { via?: Quad[] }): Slide {
  const scaled = (quad: Quad) => scaledQuad(quad, now.scale);
  const then = scaled(table.then);
  const way = [...(table.via ?? []), table.now].map(scaled);
  const lengths = way.slice(1).map((to, leg) => distance(way[leg]![0], to[0]));
  const stepPx = Math.max(STEP_PX, lengths.reduce((sum, px) => sum + px, 0) / MOST_TRIES);
  const places = lengths.flatMap((px, leg) => {
    const steps = Math.ceil(px / stepPx);
    const partWay = (share: number) => way[leg]!.map((from, at) => between(from, way[leg + 1]![at]!, share)) as Quad;
    return Array.from({ length: steps }, (_, step) => partWay(step / steps));
  });
  const slides = [way.at(-1)!, ...places].map((corners) => ({ then, now: corners }));
  const misfits = slides.map((slide) => (slides.length > 1 ? misfit(now, clear, slide) : 0));
  return slides[misfits.indexOf(Math.min(...misfits))]!;
}

/** The clear picture with its table where it is now. What was not in view then is taken to be as it is now. */
export function slidTo(now: Picture, clear: Picture, slide: Slide): Picture {
  const sourceOf = sources(now, slide);
  const rgb = Buffer.from(now.rgb);
  for (let pixel = 0; pixel < now.width * now.height; pixel++) {
    const source = sourceOf(pixel);
    if (source !== undefined) rgb.set(pixelColour(clear, source), 3 * pixel);
  }
  return { ...now, rgb };
}

function misfit(now: Picture, clear: Picture, slide: Slide): number {
  const sourceOf = sources(now, slide);
  let [sum, count] = [0, 0];
  for (let pixel = 0; pixel < now.width * now.height; pixel += EVERY_PIXEL) {
    const source = sourceOf(pixel);
    if (source === undefined) continue;
    const [a, b] = [pixelColour(now, pixel), pixelColour(clear, source)];
    sum += Math.min(MOST_DIFFERENCE, difference(a, b));
    count++;
  }
  return count > 0 ? sum / count : Infinity;
}

/** The pixel of the clear picture that showed what a pixel shows now, if any did. */
function sources(picture: Picture, { then, now }: Slide): (pixel: number) => number | undefined {
  const { width, height } = picture;
  const back = fitHomography(now, then);
  return (pixel) => {
    const point = pointOf(picture, pixel);
    const isOnTable = isInside(point, now);
    const [x, y] = (isOnTable ? back(point) : point).map(Math.floor) as Point;
    const wasSeen = isOnTable ? x >= 0 && y >= 0 && x < width && y < height : !isInside(point, then);
    return wasSeen ? y * width + x : undefined;
  };
}
