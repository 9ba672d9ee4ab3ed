/** One value for each pixel, by rows. */
export interface Plane {
  width: number;
  height: number;
  data: Float32Array;
}

const SLAB_VALUES = 1 << 15;
let slab = new ArrayBuffer(0);
let slabUsed = 0;

/** A picture is read in tens of thousands of small arrays, and a buffer for each costs more than filling it. */
export function zeros(count: number): Float32Array {
  if (count > SLAB_VALUES / 4) return new Float32Array(count);
  if (4 * (slabUsed + count) > slab.byteLength) [slab, slabUsed] = [new ArrayBuffer(4 * SLAB_VALUES), 0];
  slabUsed += count;
  return new Float32Array(slab, 4 * (slabUsed - count), count);
}

export const emptyPlane = (width: number, height: number): Plane => ({
  width,
  height,
  data: zeros(width * height),
});

/** Of grey levels, in place. */
export function invert(levels: Float32Array): void {
  for (let at = 0; at < levels.length; at++) levels[at] = 255 - levels[at]!;
}

/** Separable, and the rim is repeated outwards. */
export function blurred(plane: Plane, sigmaPx: number): Plane {
  const reach = Math.ceil(2.2 * sigmaPx);
  const bell = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-0.5 * ((at - reach) / sigmaPx) ** 2));
  const total = bell.reduce((sum, value) => sum + value);
  const kernel = Float32Array.from(bell, (value) => value / total);
  const pass = ({ width, height, data }: Plane) => {
    const turned = emptyPlane(height, width);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        let sum = 0;
        for (let k = -reach; k <= reach; k++) {
          sum += kernel[k + reach]! * data[y * width + Math.min(Math.max(x + k, 0), width - 1)]!;
        }
        turned.data[x * height + y] = sum;
      }
    }
    return turned;
  };
  return pass(pass(plane));
}

/** The plane with all that is high and narrower than the reach levelled to its surroundings. */
export function opened({ width, height, data }: Plane, reachPx: number): Float32Array {
  const [values, spare] = [zeros(data.length), zeros(data.length)];
  values.set(data);
  // The greatest of the least is minus the least of their negatives, so one routine serves both.
  for (let round = 0; round < 2; round++) {
    leastNearby(values, spare, width, height, reachPx);
    leastNearby(spare, values, height, width, reachPx);
    for (let at = 0; at < values.length; at++) values[at] = -values[at]!;
  }
  return values;
}

/** Along each row; the result is transposed. */
function leastNearby(from: Float32Array, to: Float32Array, width: number, height: number, reachPx: number): void {
  for (let y = 0; y < height; y++) {
    let lowest = -1;
    for (let x = 0; x < width; x++) {
      const first = y * width + Math.max(x - reachPx, 0);
      const last = y * width + Math.min(x + reachPx, width - 1);
      if (lowest < first) {
        lowest = first;
        for (let at = first + 1; at < last; at++) if (from[at]! <= from[lowest]!) lowest = at;
      }
      if (from[last]! <= from[lowest]!) lowest = last;
      to[x * height + y] = from[lowest]!;
    }
  }
}

/** Bilinear. Coordinates name a pixel's corner, and the rim is repeated outwards. */
export function valueAt(data: Float32Array, width: number, height: number, atX: number, atY: number): number {
  const x = Math.min(Math.max(atX - 0.5, 0), width - 1.001);
  const y = Math.min(Math.max(atY - 0.5, 0), height - 1.001);
  const across = x - (x | 0);
  const at = (y | 0) * width + (x | 0);
  const upper = data[at]! + (data[at + 1]! - data[at]!) * across;
  const lower = data[at + width]! + (data[at + width + 1]! - data[at + width]!) * across;
  return upper + (lower - upper) * (y - (y | 0));
}
