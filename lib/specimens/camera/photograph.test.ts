import { createCanvas } from '@napi-rs/canvas';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { distance, rectangle } from '../../../contracts/messages/geometry.ts';
import { median, range } from '../../geometry/statistics.ts';
import { disc, slab } from '../brush.ts';
import { seededDice } from '../dice.ts';
import strangers from '../strangers/index.ts';
import { photograph } from './photograph.ts';

const CORNERS = rectangle(320, 320, 60, 90);

function dotted(medium) {
  const canvas = createCanvas(440, 500);
  slab(canvas.getContext('2d'), [0, 0], [440, 500], 0, 'white');
  for (const corner of CORNERS) disc(canvas.getContext('2d'), corner, 5, 'black');
  const places = [
    { layer: 'dots', at: [-1, -1], value: '' },
    { layer: 'dots', at: [9, 9], value: '' },
  ];
  return { style: 'dots', canvas, medium, grid: { width: 8, height: 8, corners: CORNERS, places, texts: [] } };
}

/** The middle of what is dark near a point. */
function dotNear({ data, info }, [x, y], reach) {
  const side = 2 * reach + 1;
  const pixels = range(side ** 2).map((at) => [
    Math.floor(x) - reach + (at % side),
    Math.floor(y) - reach + Math.floor(at / side),
  ]);
  const levels = pixels.map(([column, row]) => data[row * info.width + column]);
  const weights = levels.map((level) => Math.max(0, (median(levels) + Math.min(...levels)) / 2 - level));
  const total = (of) => weights.reduce((sum, weight, at) => sum + weight * of(pixels[at]), 0);
  return [0, 1].map((axis) => total((pixel) => pixel[axis] + 0.5) / total(() => 1));
}

test.each(['file', 'screen', 'paper', 'solid'])('a %s is where its shot says', async (medium) => {
  const errors = [];
  for (const seed of range(6)) {
    const { bytes, toPicture, spoilt } = await photograph(dotted(medium), seededDice(seed), { unspoilt: true });
    expect(spoilt).toBeUndefined();
    const grey = await sharp(bytes).greyscale().raw().toBuffer({ resolveWithObject: true });
    for (const [x, y] of CORNERS) {
      const reach = Math.ceil(distance(toPicture([x, y]), toPicture([x + 10, y])));
      errors.push(distance(dotNear(grey, toPicture([x, y]), reach), toPicture([x, y])));
    }
  }
  expect(median(errors)).toBeLessThan(0.2);
  expect(Math.max(...errors)).toBeLessThan(0.6);
});

test('the same dice give the same picture, of the size that is asked for', async () => {
  const shoot = (dice) => photograph(strangers.draw(dice, 'unseen'), dice, { size: { widthPx: 320, heightPx: 240 } });
  for (const seed of range(12)) {
    const [one, other] = [await shoot(seededDice(seed)), await shoot(seededDice(seed))];
    expect(one.bytes.equals(other.bytes)).toBe(true);
    expect(await sharp(one.bytes).metadata()).toMatchObject({ width: 320, height: 240 });
  }
});
