import type { Point } from '../../../../contracts/messages/geometry.ts';
import { isWithin, SCREEN } from './body.ts';

const MOST_KEYS_IN_A_ROW = 9;
/** In millimetres from the middle of the screen. */
export const KEYPAD = { topMm: 41, rowMm: 10 };

/** Rows of equal keys across the screen, below the grid. */
export function layKeys(keys: readonly string[]): { key: string; centre: Point; widthMm: number }[] {
  const perRow = keys.length > MOST_KEYS_IN_A_ROW ? Math.ceil(keys.length / 2) : keys.length;
  const widthMm = SCREEN.widthMm / Math.max(perRow, 7);
  return keys.map((key, at) => ({
    key,
    centre: [
      ((at % perRow) - (perRow - 1) / 2) * widthMm,
      KEYPAD.topMm + (Math.floor(at / perRow) + 0.5) * KEYPAD.rowMm,
    ],
    widthMm,
  }));
}

export const keyAt = (keys: readonly string[], [x, y]: Point): string | undefined =>
  layKeys(keys).find(({ centre, widthMm }) =>
    isWithin([x - centre[0], y - centre[1]], { widthMm, heightMm: KEYPAD.rowMm }),
  )?.key;
