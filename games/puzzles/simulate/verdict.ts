// The app keeps no flag that can be read. It says that a puzzle is solved in its status bar or, lacking one, by a flash.
import { range } from '../../../lib/geometry/statistics.ts';
import type { Bitmap } from './desktop.ts';

/** Enough for the "CO" of "COMPLETED!" and "CORRECT!", which no other status has. */
const TWO_LETTERS_PX = 16;
const MOST_UNLIKE = 0.25;

/** For each column, how dark each pixel is against the bar's own colour. */
const inkOf = ({ width, height, rgb }: Bitmap) =>
  range(width).map((x) => range(height).map((y) => Math.max(0, 1 - rgb[3 * (y * width + x) + 1]! / rgb[1]!)));

/** `example` is the status bar of a solved puzzle, so the font is whatever this computer has. A clock may come first. */
export function saysSolved(bar: Bitmap, example: Bitmap): boolean {
  const [seen, known] = [inkOf(bar), inkOf(example)];
  const first = known.findIndex((column) => column.some((ink) => ink > 0.3));
  const letters = known.slice(first, first + TWO_LETTERS_PX).flat();
  const allowed = MOST_UNLIKE * letters.reduce((sum, ink) => sum + ink, 0);
  return range(seen.length - TWO_LETTERS_PX).some((left) => {
    const there = seen.slice(left, left + TWO_LETTERS_PX).flat();
    return letters.reduce((sum, ink, at) => sum + Math.abs(ink - there[at]!), 0) < allowed;
  });
}

/** Whether, in some frame, more than so many pixels are neither as in the first frame nor as in the last. */
export function showsFlash(frames: Uint8Array[], pixels: number): boolean {
  const [first, last] = [frames[0]!, frames.at(-1)!];
  return frames.some((frame) => {
    let count = 0;
    for (let green = 1; green < frame.length; green += 3) {
      if (frame[green] !== first[green] && frame[green] !== last[green]) count++;
    }
    return count > pixels;
  });
}
