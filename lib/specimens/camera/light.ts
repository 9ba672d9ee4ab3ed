import { createCanvas } from '@napi-rs/canvas';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { range } from '../../geometry/statistics.ts';
import { cv } from '../../imaging/opencv.ts';
import { along, line, polygon } from '../brush.ts';
import { css } from '../colours.ts';
import { type Dice, grey, noise } from '../dice.ts';
import { blurred, filtered, type Raster, rasterOf } from './raster.ts';

/** Light is worked out on a picture this many times smaller. */
const COARSE = 5;

/** How much of the light reaches each pixel: it falls off to one side and to the corners, and things cast shadows. */
export function anyLight({ widthPx, heightPx }: PictureSize, dice: Dice, mayHaveShadows: boolean): Raster {
  const [width, height] = [Math.ceil(widthPx / COARSE), Math.ceil(heightPx / COARSE)];
  const canvas = createCanvas(width, height);
  const brush = canvas.getContext('2d');
  brush.fillStyle = 'white';
  brush.fillRect(0, 0, width, height);
  const shadows = mayHaveShadows ? dice.pick([0, 0, 0, 1, 1, 2]) : 0;
  for (let count = 0; count < shadows; count++) {
    const [at, angle]: [Point, number] = [[dice.between(0, width), dice.between(0, height)], dice.around(Math.PI)];
    const shade = css([0, 0, dice.between(0, 0.12)], dice.between(0.15, 0.55) / Math.sqrt(shadows));
    const wedge = [at, ...[0, 0.5, 1].map((share) => along(at, angle + share * dice.between(1.4, 3), width * 4))];
    if (dice.chance(0.5)) polygon(brush, wedge, shade);
    else line(brush, [at, along(at, angle, width * 2)], width * dice.scale(0.02, 0.4), shade);
  }
  const light = blurred(rasterOf(canvas), shadows ? dice.scale(0.3, 4) : 0);

  const slope = along([0, 0], dice.around(Math.PI), dice.pick([0.1, 0.25, 0.5]) * dice.next());
  const [vignette, patches, seed] = [dice.next() ** 2 * 0.4, dice.next() ** 2 * 0.2, dice.between(0, 100)];
  const [grain, warmth] = [dice.scale(1.5, 6), dice.tinted(grey(1), 0.15)];
  for (const row of range(height)) {
    for (let column = 0; column < width; column++) {
      const [x, y] = [column / width - 0.5, row / height - 0.5];
      const patch = patches * (1 + noise(seed + x * grain, seed + y * grain));
      const loss = Math.max(slope[0] * x + slope[1] * y + Math.hypot(...slope) / 2, 0) + vignette * 2 * (x * x + y * y);
      const lost = 1 - 1 / (1 + 1.3 * (loss + patch));
      for (let channel = 0; channel < 3; channel++) {
        light.data[(row * width + column) * 4 + channel]! *= 1 - lost * warmth[channel]!;
      }
    }
  }
  return filtered(light, (coarse) => coarse.resize(heightPx, widthPx, 0, 0, cv.INTER_LINEAR));
}
