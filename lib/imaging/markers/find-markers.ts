import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Marker, Sighting } from '../../../contracts/rig/camera-model.ts';
import { quantile } from '../../geometry/statistics.ts';
import { decodePicture, type Picture } from '../picture.ts';
import { type Blob, findBlobs } from './blobs.ts';
import { fitEllipse } from './ellipse.ts';
import { RAYS, rimOf, withoutStraightEdges } from './rim.ts';

const WORKING_SIDE_PX = 2000;
const MAX_BLOBS = 200;
const MAX_MARKERS = 12;
/** With less of its rim in view, a disc's centre is a guess. */
const MIN_RIM_SHARE = 0.65;
const MIN_ROUNDNESS = 0.6;

/** Finds round red, blue and green discs on white, to a fraction of a pixel. It needs no OpenCV. */
export async function findMarkersIn(bytes: Buffer): Promise<Sighting> {
  const picture = await decodePicture(bytes, WORKING_SIDE_PX);
  const markers = findBlobs(picture)
    .sort((a, b) => b.radiusPx - a.radiusPx)
    .slice(0, MAX_BLOBS)
    .flatMap((blob) => measure(picture, blob) ?? [])
    .sort((a, b) => b.clarity - a.clarity)
    .slice(0, MAX_MARKERS);
  return { picture: picture.original, markers: markers.map(({ marker }) => marker) };
}

function measure(picture: Picture, blob: Blob): { marker: Marker; clarity: number } | undefined {
  const tolerancePx = 0.25 + 0.03 * blob.radiusPx;
  let rim = withoutStraightEdges(rimOf(picture, blob), blob.radiusPx);
  while (rim.length >= MIN_RIM_SHARE * RAYS) {
    const ellipse = fitEllipse(rim);
    if (!ellipse) return undefined;
    const errors = rim.map(ellipse.offBy);
    if (Math.max(...errors) > tolerancePx) {
      const limit = Math.max(tolerancePx, quantile(errors, 0.95));
      rim = rim.filter((_, index) => errors[index]! < limit);
      continue;
    }
    if (ellipse.shortRadius < MIN_ROUNDNESS * ellipse.longRadius) return undefined;
    const inOriginal = (px: number) => rounded(px / picture.scale, 2);
    const at = ellipse.centre.map(inOriginal) as Point;
    const marker = { colour: blob.colour, at, radiusPx: inOriginal(ellipse.longRadius) };
    // Of two whole discs, the larger is the likelier marker.
    return { marker, clarity: rim.length * Math.sqrt(ellipse.longRadius) };
  }
  return undefined;
}
