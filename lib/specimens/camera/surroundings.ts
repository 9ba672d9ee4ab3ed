import { type Canvas, createCanvas } from '@napi-rs/canvas';
import { type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { range } from '../../geometry/statistics.ts';
import { along, anyWords, type Brush, disc, line, polygon, ring, slab, wandering } from '../brush.ts';
import { css, mixed, shaded, vivid } from '../colours.ts';
import { type Dice, grey, noise, type Rgb } from '../dice.ts';
import { anyFace, fontOf } from '../fonts.ts';

/** Paints around the origin, as far as `reach`. */
type Painter = (brush: Brush, dice: Dice, reach: number, ground: Rgb) => void;

const TEXTURE_PX = 512;
let texture: Canvas | undefined;

/** Light and dark flecks of several sizes, mostly transparent. */
function flecks(): Canvas {
  const canvas = createCanvas(TEXTURE_PX, TEXTURE_PX);
  const image = canvas.getContext('2d').createImageData(TEXTURE_PX, TEXTURE_PX);
  for (let at = 0; at < TEXTURE_PX ** 2; at++) {
    const [x, y] = [at % TEXTURE_PX, Math.floor(at / TEXTURE_PX)];
    const level = noise(x / 32, y / 32) + noise(x / 8, y / 8) + noise(x / 2, y / 2) + noise(x, y) / 2;
    image.data.fill(level > 0 ? 255 : 0, at * 4, at * 4 + 3)[at * 4 + 3] = Math.abs(level) * 110;
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

/** Drawn out, it is wood or brushed metal; else cloth, stone or carpet. */
const grain: Painter = (brush, dice, reach) => {
  const [across, down] = [dice.scale(0.5, 1), dice.pick([1, 0.6, 0.08, 0.03])];
  brush.globalAlpha = dice.scale(0.08, 0.6);
  brush.imageSmoothingEnabled = false;
  const [width, height] = [TEXTURE_PX * across, TEXTURE_PX * across * down];
  const [x, y] = [dice.between(0, TEXTURE_PX - width), dice.between(0, TEXTURE_PX - height)];
  brush.drawImage((texture ??= flecks()), x, y, width, height, -reach, -reach, 2 * reach, 2 * reach);
  brush.globalAlpha = 1;
};

const stripes: Painter = (brush, dice, reach, ground) => {
  const pitch = dice.scale(10, 160);
  const width = dice.chance(0.5) ? dice.between(1, 3) : pitch * dice.between(0.15, 0.5);
  const colour = css(mixed(ground, dice.anyColour(), dice.between(0.3, 1)));
  for (let x = -reach; x < reach; x += pitch)
    line(brush, rectangle(0, 2 * reach, x, -reach).slice(1, 3), width, colour);
};

const print: Painter = (brush, dice, reach) => {
  const sizePx = dice.scale(9, 30);
  const [x, y] = [dice.around(reach * 0.7) - reach / 2, dice.around(reach * 0.7) - reach / 3];
  slab(brush, [x - 20, y - 40], [sizePx * 24 + 40, sizePx * 18 + 60], 0, css(dice.tinted(grey(0.88), 0.06)));
  brush.font = fontOf(anyFace(dice, 'trained'), Math.round(sizePx));
  brush.fillStyle = css(grey(dice.between(0, 0.35)));
  for (const row of range(14)) brush.fillText(anyWords(dice, 8), x, y + row * sizePx * 1.3);
};

/** Rows of like things: a keyboard's keys, the stitches of knitting, or the slats of a blind between its cords. */
const courses: Painter = (brush, dice, reach, ground) => {
  const [pitch, aspect] = [dice.scale(9, 45), dice.pick([1, 1, 0.7, 1.4, 6])];
  const [rows, columns] = [dice.whole(5, 22), Math.ceil(dice.whole(12, 30) / aspect)];
  const [left, top] = [
    dice.around(reach * 0.7) - (columns * pitch * aspect) / 2,
    dice.around(reach * 0.7) - (rows * pitch) / 2,
  ];
  const [gap, stagger] = [pitch * dice.between(0.1, 0.4), aspect === 1 ? dice.between(0.25, 0.5) : dice.pick([0, 0.5])];
  const [colour, radius] = [css(dice.anyColour()), dice.pick([0, 0.15, 0.4]) * pitch];
  slab(
    brush,
    [left, top],
    [(columns + 1) * pitch * aspect, rows * pitch],
    0,
    css(shaded(ground, dice.scale(0.2, 1.5))),
  );
  for (const row of range(rows)) {
    for (const column of range(columns)) {
      const at: Point = [left + (column + ((row * stagger) % 1)) * pitch * aspect, top + row * pitch];
      slab(brush, at, [pitch * aspect - gap, pitch - gap], radius, colour);
    }
  }
};

const thing: Painter = (brush, dice, reach) => {
  const at: Point = [dice.around(reach * 0.8), dice.around(reach * 0.8)];
  const size = reach * dice.scale(0.04, 0.45);
  const colour = dice.chance(0.25) ? vivid(dice) : dice.anyColour();
  dice.pick([
    () => line(brush, wandering(dice, at, dice.around(4), reach * 2), dice.scale(2, 12), css(colour)),
    () =>
      polygon(
        brush,
        range(dice.whole(3, 6)).map((turn) => along(at, turn * 1.2, size * dice.between(0.5, 2))),
        css(colour),
      ),
    () => {
      brush.rotate(dice.around(0.6));
      const sides: Point = [size * dice.scale(0.8, 3), size * dice.scale(0.8, 3)];
      slab(brush, [at[0] + size / 14, at[1] + size / 14], sides, size / 8, css(grey(0), 0.3));
      slab(brush, at, sides, dice.pick([0, size / 8]), css(colour));
    },
    () => {
      disc(brush, along(at, 1, size / 8), size * 0.6, css(grey(0), 0.3));
      disc(brush, at, size * 0.6, css(colour));
      ring(brush, at, size * 0.48, size * 0.06, css(shaded(colour, dice.scale(0.4, 1.8))));
    },
  ])();
};

/** A desk, a cloth or a floor, and what lies about on it. */
export function paintSurroundings(brush: Brush, { widthPx, heightPx }: PictureSize, dice: Dice): void {
  const wood = shaded(dice.tinted([0.72, 0.52, 0.32], 0.1), dice.between(0.35, 1.25));
  const ground = dice.pick([wood, dice.anyColour(), dice.anyColour(), dice.tinted(grey(dice.between(0.7, 1)), 0.03)]);
  slab(brush, [0, 0], [widthPx, heightPx], 0, css(ground));
  brush.save();
  brush.translate(widthPx / 2, heightPx / 2);
  brush.rotate(dice.chance(0.5) ? dice.around(Math.PI) : dice.pick([0, Math.PI / 2]) + dice.around(0.1));
  const painters = [
    ...(dice.chance(0.2) ? [stripes] : []),
    ...(dice.chance(0.55) ? [grain] : []),
    ...(dice.chance(0.22) ? [courses] : []),
    ...(dice.chance(0.28) ? [print] : []),
    ...range(dice.pick([0, 0, 1, 3, 6, 14])).map(() => thing),
  ];
  for (const paint of painters) paint(brush, dice, Math.hypot(widthPx, heightPx) / 2, ground);
  brush.restore();
}
