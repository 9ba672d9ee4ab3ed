// Other ports rule their grids more heavily, more lightly or in dots. The app is told to draw its lines in a colour that
// is all but the paper's, and they are then drawn again wherever that shows.
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Rgb } from '../../../lib/specimens/dice.ts';
import type { Bitmap } from '../simulate/desktop.ts';

export interface Ruling {
  colour: Rgb;
  /** In pixels, from the middle pixel. */
  reach: number;
  /** The length of a dash and of a gap; 0 for a solid line. */
  dashPx: number;
}

export const hiddenOn = (paper: Rgb): Rgb => {
  const [red, green, blue] = Uint8ClampedArray.from(paper);
  return [red!, green!, blue! ^ 2];
};

export function rule(
  { width, height, rgb }: Bitmap,
  paper: Rgb,
  [left, top]: Point,
  tile: number,
  ruling: Ruling,
): void {
  const before = Uint8Array.from(rgb);
  const [hidden, colour] = [hiddenOn(paper), Uint8ClampedArray.from(ruling.colour)];
  const isNear = (at: number, by: number) =>
    hidden.every((value, part) => Math.abs(before[3 * at + part]! - value) <= by);
  const { reach, dashPx } = ruling;
  for (let y = reach; y < height - reach; y++) {
    for (let x = reach; x < width - reach; x++) {
      const isUpright = (x - Math.floor(left)) % tile === 0;
      if (!isUpright && (y - Math.floor(top)) % tile !== 0) continue;
      if (!isNear(y * width + x, 0) || (dashPx > 0 && Math.floor((isUpright ? y : x) / dashPx) % 2 === 1)) continue;
      for (let aside = -reach; aside <= reach; aside++) {
        const at = y * width + x + aside * (isUpright ? 1 : width);
        if (isNear(at, 2)) rgb.set(colour, 3 * at);
      }
    }
  }
}
