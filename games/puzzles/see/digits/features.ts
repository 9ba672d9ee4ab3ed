import { zeros } from '../pixels/plane.ts';

/** The classifier looks through a window that is centred on one character, and scaled to the height of its line. */
export const WINDOW = { columns: 20, rows: 23, lineHeight: 15 };

const DIRECTIONS = 8;
const POOL_PX = 3;
/** The window's rim only serves to take gradients. */
const POOLS = { columns: (WINDOW.columns - 2) / POOL_PX, rows: (WINDOW.rows - 2) / POOL_PX };
export const FEATURES = POOLS.columns * POOLS.rows * DIRECTIONS;

/**
 * How much edge faces each way in each part of a window in which ink is high. Neither the brightness nor the contrast
 * of the window changes the result.
 */
export function featuresOf(window: Float32Array): Float32Array {
  const { columns, rows } = WINDOW;
  const pools = zeros(FEATURES);
  for (let y = 1; y < rows - 1; y++) {
    const { near: top, far: bottom, share: down } = ROW_SHARES[y - 1]!;
    for (let x = 1; x < columns - 1; x++) {
      const at = y * columns + x;
      const dx = window[at + 1]! - window[at - 1]!;
      const dy = window[at + columns]! - window[at - columns]!;
      // A gradient is the sum of a part along an axis and a part along a diagonal.
      const straight = Math.abs(Math.abs(dx) - Math.abs(dy));
      const slanted = Math.SQRT2 * Math.min(Math.abs(dx), Math.abs(dy));
      const axis = Math.abs(dx) > Math.abs(dy) ? Number(dx > 0) : 2 + Number(dy > 0);
      const diagonal = 4 + Number(dx > 0) + 2 * Number(dy > 0);
      const { near: left, far: right, share: across } = COLUMN_SHARES[x - 1]!;
      for (let corner = 0; corner < 4; corner++) {
        const pool = ((corner & 2 ? bottom : top) * POOLS.columns + (corner & 1 ? right : left)) * DIRECTIONS;
        const share = (corner & 2 ? down : 1 - down) * (corner & 1 ? across : 1 - across);
        pools[pool + axis]! += share * straight;
        pools[pool + diagonal]! += share * slanted;
      }
    }
  }
  let total = 1e-6;
  for (let at = 0; at < FEATURES; at++) total += pools[at]!;
  for (let at = 0; at < FEATURES; at++) pools[at] = 8 * Math.sqrt(pools[at]! / total) - 0.3;
  return pools;
}

/** For each pixel along an axis: the two nearest pools, and the second one's share. */
const sharesOf = (pools: number) =>
  Array.from({ length: pools * POOL_PX }, (_, px) => {
    const place = Math.min(Math.max((px + 0.5) / POOL_PX - 0.5, 0), pools - 1);
    return { near: Math.floor(place), far: Math.ceil(place), share: place % 1 };
  });
const ROW_SHARES = sharesOf(POOLS.rows);
const COLUMN_SHARES = sharesOf(POOLS.columns);
