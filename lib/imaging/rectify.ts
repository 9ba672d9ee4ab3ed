import { mapQuad, type Quad, rectangle } from '../../contracts/messages/geometry.ts';
import { cv, type Mat } from './opencv.ts';

/** The quad seen square on, `width` by `height` pixels, with `padding` pixels of its surroundings on each side. */
export function rectify(image: Mat, quad: Quad, width: number, height: number, padding: number): Buffer {
  // Our coordinates name a pixel's corner, and OpenCV's its centre.
  const points = (corners: Quad) => mapQuad(corners, ([x, y]) => [x - 0.5, y - 0.5]).map((p) => new cv.Point2(...p));
  const transform = cv.getPerspectiveTransform(points(quad), points(rectangle(width, height, padding, padding)));
  const size = new cv.Size(width + 2 * padding, height + 2 * padding);
  return image.warpPerspective(transform, size, cv.INTER_LINEAR, cv.BORDER_REPLICATE).getData();
}
