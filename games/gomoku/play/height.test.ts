import { expect, test } from 'vitest';
import { radians } from '../../../contracts/messages/geometry.ts';
import { bend, project } from '../../../lib/camera-model/projection.ts';
import { heightCues } from './height.ts';

const picture = { widthPx: 1280, heightPx: 960 };
const BED = { blue: [20, 28, 0], green: [200, 27, 0] };
const MARKER_ABOVE_TIP_MM = 30;

/** A pinhole 3.3 dm from the middle of the bed, as a machine measures it whose Y is so long, and leans so far. */
function modelOf(tiltDeg, yLength = 1, skew = 0) {
  const [sin, cos] = [Math.sin(radians(tiltDeg)), Math.cos(radians(tiltDeg))];
  const rows = [
    [1.75, 0, 0, -1.75 * 1.1],
    [0, -1.75 * cos, -1.75 * sin, 1.75 * 1.1 * cos],
    [0, sin, -cos, 3.3 - 1.1 * sin],
  ].flatMap(([x, y, z, offset]) => [x, y * yLength + x * skew, z, offset]);
  return {
    ...picture,
    lens: { centre: [0, 0], k1: 0, k2: 0 },
    projection: rows.slice(0, -1).map((term) => term / rows.at(-1)),
    slides: [false, false],
    headMarkerMm: [0, 0, MARKER_ABOVE_TIP_MM],
    bedMarkersMm: BED,
  };
}

function markerAt(colour, [x, y, z], camera) {
  const pixelOf = (dx, dy) => bend(camera, project(camera, [x + dx, y + dy, z], [0, 0]), picture);
  const radii = Array.from({ length: 180 }, (_, degrees) => {
    const [dx, dy] = [6 * Math.cos(radians(degrees)), 6 * Math.sin(radians(degrees))];
    const [one, other] = [pixelOf(dx, dy), pixelOf(-dx, -dy)];
    return Math.hypot(one[0] - other[0], one[1] - other[1]) / 2;
  });
  return { colour, at: pixelOf(0, 0), radiusPx: Math.max(...radii) };
}

test.each([
  [0, 1.006, 0],
  [12, 1.006, 0],
  [12, 0.994, 0],
  [12, 1, 0.008],
  [40, 0.994, 0.004],
])('at a tilt of %d°, a Y of length %d and skew %d is not taken for a slip of Z', (tiltDeg, yLength, skew) => {
  const [camera, model] = [modelOf(tiltDeg), modelOf(tiltDeg, yLength, skew)];
  const onBed = Object.entries(BED).map(([colour, place]) => markerAt(colour, place, camera));
  for (const [x, y] of [
    [110, 170],
    [110, 100],
    [55, 40],
    [170, 60],
  ]) {
    for (const slipMm of [0, 2]) {
      const head = markerAt('red', [x, y, 8 + slipMm + MARKER_ABOVE_TIP_MM], camera);
      const belief = { carriage: [x, y], zMm: 8, doubtMm: 0.1 };
      const { bySize } = heightCues(model, { picture, markers: [head, ...onBed] }, belief);
      expect(Math.abs(bySize.slipMm - slipMm)).toBeLessThan(0.2);
    }
  }
});
