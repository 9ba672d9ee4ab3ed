// How far Z has slipped, from the head's marker: a higher one looks larger, and further from below the camera.
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import {
  type CameraModel,
  HEAD_MARKER,
  type Marker,
  MARKER_DIAMETER_MM,
  type Sighting,
  type Vector,
} from '../../../contracts/rig/camera-model.ts';
import { tablePoint } from '../../../lib/camera-model/projection.ts';
import { mean } from '../../../lib/geometry/statistics.ts';
import { dot } from '../../../lib/geometry/vectors.ts';

const CENTRE_ERROR_PX = 0.3;
const RADIUS_ERROR_PX = 0.04;
/** A red disc further than this from the head's marker is something else. */
const DECOY_MM = 20;
const LENGTH_WEIGHT = 0.1;

export interface Belief {
  carriage: Point;
  zMm: number;
  /** The standard error of the carriage's position, along each axis. */
  doubtMm: number;
}

export interface Estimate {
  /** How much higher the tool is than it is believed to be. */
  slipMm: number;
  errorMm: number;
}

/** Both cues, each as it stands alone. Undefined if the marker is not in view. */
export function heightCues(model: CameraModel, { picture, markers }: Sighting, belief: Belief) {
  const [offsetX, offsetY, aboveTipMm] = model.headMarkerMm;
  const zMm = belief.zMm + aboveTipMm;
  const shown = ({ at }: Marker, z: number) => tablePoint(model, at, picture, z, belief.carriage);
  const expected: Point = [belief.carriage[0] + offsetX, belief.carriage[1] + offsetY];
  const head = markers.find(
    (marker) => marker.colour === HEAD_MARKER && distance(shown(marker, zMm), expected) < DECOY_MM,
  );
  if (!head) return undefined;

  const [here, higher] = [shown(head, zMm), shown(head, zMm + 1)];
  const diameterAt = (z: number) => diameterOf(model, head, picture, z);
  const mmPerPx = diameterAt(zMm) / (2 * head.radiusPx);
  const byPlace = [0, 1].map((axis): Estimate => {
    const perMm = higher[axis]! - here[axis]!;
    // Where the table slides, the head keeps its place in the picture whatever steps are lost.
    const errorMm = Math.hypot(CENTRE_ERROR_PX * mmPerPx, model.slides[axis] ? 0 : belief.doubtMm);
    return { slipMm: (expected[axis]! - here[axis]!) / perMm || 0, errorMm: errorMm / Math.abs(perMm) };
  });

  // The bed's markers were printed with the head's, and exposure and focus swell all three alike.
  const onBed = markers
    .flatMap((marker) =>
      marker.colour === HEAD_MARKER ? [] : diameterOf(model, marker, picture, model.bedMarkersMm[marker.colour][2]),
    )
    .filter((mm) => Math.abs(mm / MARKER_DIAMETER_MM - 1) < 0.08);
  const perMm = diameterAt(zMm + 1) - diameterAt(zMm);
  const bySize: Estimate | undefined =
    onBed.length === 0
      ? undefined
      : {
          slipMm: (mean(onBed) - diameterAt(zMm)) / perMm,
          errorMm: (2 * RADIUS_ERROR_PX * mmPerPx * Math.sqrt(1 + 1 / onBed.length)) / Math.abs(perMm),
        };
  return { byPlace: combined(byPlace), bySize };
}

export function combined(estimates: Estimate[]): Estimate {
  const useful = estimates.filter(({ errorMm }) => Number.isFinite(errorMm));
  const weight = useful.reduce((sum, { errorMm }) => sum + errorMm ** -2, 0);
  const slipMm = useful.reduce((sum, { slipMm, errorMm }) => sum + slipMm / errorMm ** 2, 0) / weight || 0;
  return { slipMm, errorMm: weight ** -0.5 };
}

/** Of a level disc at that height. Its long radius lies along the direction that the camera resolves best. */
function diameterOf(model: CameraModel, { at, radiusPx }: Marker, picture: PictureSize, zMm: number): number {
  const shown = (dx: number, dy: number) => tablePoint(model, [at[0] + dx, at[1] + dy], picture, zMm, [0, 0]);
  const [left, right, up, down] = [shown(-0.5, 0), shown(0.5, 0), shown(0, -0.5), shown(0, 0.5)];
  const inSpace = trueShapeOf(model);
  const [across, along] = [inSpace(left, right), inSpace(up, down)];
  const [a, b, c] = [dot(across, across), dot(across, along), dot(along, along)];
  const leastStretch = Math.sqrt((a + c - Math.hypot(a - c, 2 * b)) / 2);
  return 2 * radiusPx * leastStretch;
}

/**
 * A step on the table, in axes that are square and alike. The model's own are the machine's, whose belts differ by some
 * tenths of a percent, and that much of a marker's size is a millimetre of height. The camera's pixels are square.
 */
function trueShapeOf({ projection }: CameraModel): (from: Point, to: Point) => number[] {
  const [x, y, z] = [0, 1, 2].map((at) => [projection[at]!, projection[at + 4]!, projection[at + 8]!]) as [
    Vector,
    Vector,
    Vector,
  ];
  // The focal length is that for which Z stands square on the table. Seen from straight above any would do,
  // so it also counts, for less, that a millimetre of X is about as long as one of Z.
  const product = (one: Vector, other: Vector): Point => [one[0] * other[0] + one[1] * other[1], one[2] * other[2]];
  const lengths = product(x, x).map((term, at) => LENGTH_WEIGHT * (term - product(z, z)[at]!));
  const [inPicture, inDepth] = [0, 1].map((at) => [product(x, z), product(y, z), lengths].map((terms) => terms[at]!));
  const focal = Math.sqrt(-dot(inPicture!, inPicture!) / dot(inPicture!, inDepth!));
  const [alongX, alongY] = [x, y].map(([u, v, depth]) => [u / focal, v / focal, depth]) as [Vector, Vector];
  const unit = Math.hypot(...alongX);
  return (from, to) => alongX.map((term, at) => ((to[0] - from[0]) * term + (to[1] - from[1]) * alongY[at]!) / unit);
}
