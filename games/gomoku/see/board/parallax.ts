import { distance, type Mapping, type Point } from '../../../../contracts/messages/geometry.ts';

/** Of a stone's widest part above the board, in units of the lines' spacing. */
export const STONE_HEIGHT = 0.17;
/** Over the picture's longer side: between a phone's and a webcam's. The shift depends little on it. */
const FOCAL_LENGTH = 0.9;

/**
 * From a point to where a stone on it appears: at a low angle that is up to half a square behind the point. Two steps
 * along the board give its slope in space, and so the direction that is up.
 */
export function raised(toPixel: Mapping, size: number, { width, height }: { width: number; height: number }): Mapping {
  const focalPx = FOCAL_LENGTH * Math.max(width, height);
  const centred = (point: Point): Point => {
    const [x, y] = toPixel(point);
    return [(x - width / 2) / focalPx, (y - height / 2) / focalPx];
  };
  const half = (size - 1) / 2;
  const middle = centred([half, half]);
  // A step along the board, in space, when the middle is at a depth of 1. Steps look longer where they are nearer.
  const stepAlong = (du: number, dv: number) => {
    const [back, forth] = [centred([half - du, half - dv]), centred([half + du, half + dv])];
    const [behind, ahead] = [distance(back, middle), distance(middle, forth)];
    const deeper = (behind - ahead) / (behind + ahead);
    return [forth[0] * (1 + deeper) - middle[0], forth[1] * (1 + deeper) - middle[1], deeper].map((x) => x / half);
  };
  const [a, b] = [stepAlong(half, 0), stepAlong(0, half)];
  const down = [0, 1, 2].map((i) => a[(i + 1) % 3]! * b[(i + 2) % 3]! - a[(i + 2) % 3]! * b[(i + 1) % 3]!);
  const [upX = 0, upY = 0, upZ = 0] = down.map((x) => (-x * STONE_HEIGHT) / Math.sqrt(Math.hypot(...down)));
  return (point) => {
    const [x, y] = toPixel(point);
    const depth = 1 + (point[0] - half) * a[2]! + (point[1] - half) * b[2]! + upZ;
    return [x + (upX * focalPx - upZ * (x - width / 2)) / depth, y + (upY * focalPx - upZ * (y - height / 2)) / depth];
  };
}
