import { quantile } from '../../lib/geometry/statistics.ts';
import { decodePicture } from '../../lib/imaging/picture.ts';

const WORKING_SIDE_PX = 1280;
/** An edge's whole step is measured this far to each side of it. */
const REACH_PX = 7;
const OFFSETS_PX = Array.from({ length: REACH_PX - 1 }, (_, at) => at + 1);
const MIN_STEP = 40;

export interface PictureQuality {
  /** Of the sharpest edges, in a picture 1280 px wide or less; NaN if there is no edge. */
  edgeWidthPx: number;
  /** What the brightest hundredth of the picture reaches, of 255. */
  highlights: number;
  washedOutShare: number;
}

export async function qualityOf(bytes: Buffer): Promise<PictureQuality> {
  const { rgb, width, height } = await decodePicture(bytes, WORKING_SIDE_PX);
  const grey = Array.from(
    { length: width * height },
    (_, at) => (rgb[3 * at]! + 2 * rgb[3 * at + 1]! + rgb[3 * at + 2]!) / 4,
  );
  const widths: number[] = [];
  for (const stride of [1, width]) {
    const change = (at: number, px: number) => Math.abs(grey[at + px * stride]! - grey[at - px * stride]!);
    // Within the whole reach, or the noise beside an edge would count as many wide edges.
    const isSteepest = (at: number, slope: number) =>
      OFFSETS_PX.every((px) => slope >= change(at - px * stride, 1) && slope > change(at + px * stride, 1));
    for (let y = REACH_PX; y < height - REACH_PX; y++) {
      for (let at = y * width + REACH_PX; at < (y + 1) * width - REACH_PX; at++) {
        const [step, slope] = [change(at, REACH_PX), change(at, 1)];
        if (step > MIN_STEP && isSteepest(at, slope)) widths.push((2 * step) / slope);
      }
    }
  }
  return {
    edgeWidthPx: quantile(widths, 0.25),
    highlights: quantile(grey, 0.99),
    washedOutShare: grey.filter((level) => level > 251).length / grey.length,
  };
}
