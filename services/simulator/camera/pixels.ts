// A pixel is one word, with red in its lowest byte and opacity in its highest, so that one multiplication scales two
// channels at once.
export type Pixels = Int32Array;

/** Shares are whole numbers up to this. */
export const WHOLE = 256;
const EVEN = 0x00ff00ff;
const HALVES = 0x00800080;
/** The most that one pass over a pixel and its two neighbours can add to a blur's variance, and stay bell-shaped. */
const VARIANCE_PER_PASS = 0.5;

export const pack = ([red, green, blue]: readonly [number, number, number]): number =>
  Math.round(red) | (Math.round(green) << 8) | (Math.round(blue) << 16) | (255 << 24);

export function mix(from: number, to: number, share: number): number {
  const rest = WHOLE - share;
  const even = Math.imul(from & EVEN, rest) + Math.imul(to & EVEN, share) + HALVES;
  const odd = Math.imul((from >> 8) & EVEN, rest) + Math.imul((to >> 8) & EVEN, share) + HALVES;
  return ((even >> 8) & EVEN) | (odd & ~EVEN);
}

/** In pixels; each pass reaches one further. */
export const blurReach = (sigmaPx: number): number => Math.ceil(sigmaPx ** 2 / VARIANCE_PER_PASS);

/** Close to a Gaussian, in place. */
export function blur(pixels: Pixels, width: number, sigmaPx: number): void {
  const passes = blurReach(sigmaPx);
  for (let pass = 0; pass < passes; pass++) {
    const share = Math.round((WHOLE * sigmaPx ** 2) / passes);
    const above = pixels.slice(0, width);
    for (let start = 0; start < pixels.length; start += width) {
      const below = Math.min(start + width, pixels.length - width);
      blurRow(pixels.subarray(start, start + width), above, pixels.subarray(below), share);
    }
  }
}

/** Blurs down and then across. It leaves the row as it was in `above`, for the next. */
function blurRow(row: Pixels, above: Pixels, below: Pixels, share: number): void {
  let left = smooth(above[0]!, row[0]!, below[0]!, share);
  let middle = left;
  above[0] = row[0]!;
  for (let x = 1; x < row.length; x++) {
    const right = smooth(above[x]!, row[x]!, below[x]!, share);
    above[x] = row[x]!;
    row[x - 1] = smooth(left, middle, right, share);
    left = middle;
    middle = right;
  }
  row[row.length - 1] = smooth(left, middle, middle, share);
}

function smooth(before: number, pixel: number, after: number, share: number): number {
  if (before === pixel && after === pixel) return pixel;
  const meanOfNeighbours = (before & after) + (((before ^ after) >>> 1) & 0x7f7f7f7f);
  return mix(pixel, meanOfNeighbours | 0, share);
}
