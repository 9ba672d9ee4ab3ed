// How far Z has slipped, from the head's marker: a higher one looks larger, and further from below the camera.
import {
  type CameraModel,
  HEAD_MARKER,
  type Marker,
  MARKER_DIAMETER_MM,
  type Sighting,
} from '../../../contracts/camera-model.ts';
import { distance, type Point } from '../../../contracts/geometry.ts';
import type { PictureSize } from '../../../contracts/scene.ts';
import { tablePoint } from '../calibration/projection.ts';

const CENTRE_ERROR_PX = 0.3;
const RADIUS_ERROR_PX = 0.04;
/** A red disc further than this from the head's marker is something else. */
const DECOY_MM = 20;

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
          slipMm: (onBed.reduce((sum, mm) => sum + mm) / onBed.length - diameterAt(zMm)) / perMm,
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
  const [a, b, c, d] = [right[0] - left[0], down[0] - up[0], right[1] - left[1], down[1] - up[1]];
  const leastStretch = Math.abs(Math.hypot(a + d, b - c) - Math.hypot(a - d, b + c)) / 2;
  return 2 * radiusPx * leastStretch;
}
