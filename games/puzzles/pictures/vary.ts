import { type Canvas, createCanvas, ImageData } from '@napi-rs/canvas';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import { SAMPLES_BY_KIND } from '../bench/samples.ts';
import { DIRECTIONS } from '../rules/grid.ts';
import { hexOf } from './look.ts';
import type { Screenshot } from './screenshots.ts';
import { isGrey } from './themes.ts';

/** The screenshot in slightly other colours, perhaps as a negative, with heavier strokes or with a cell selected. */
export function varied(
  { canvas, lattice, puzzle, port }: Screenshot,
  dice: Dice,
): { app: Canvas; paper: string; ink: string } {
  const { width, height, rgb } = canvas;
  const look = puzzle && SAMPLES_BY_KIND.get(puzzle.kind)!.look!;
  const isNegative = !look?.tellsBlackFromWhite && dice.chance(puzzle ? 0.04 : 0.15);
  const [contrast, gamma] = dice.chance(0.5) ? [1, 1] : [dice.between(0.75, 1), dice.scale(0.75, 1.35)];
  const colourfulness = !puzzle && isGrey(port) ? 0 : dice.pick([1, 1, dice.between(0.55, 1)]);
  const curve = Uint8Array.from({ length: 256 }, (_, value) => 127.5 + 255 * contrast * ((value / 255) ** gamma - 0.5));
  const rgba = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let at = 0; at < width * height; at++) {
    const [red, green, blue] = [curve[rgb[3 * at]!]!, curve[rgb[3 * at + 1]!]!, curve[rgb[3 * at + 2]!]!];
    const light = 0.3 * red + 0.59 * green + 0.11 * blue;
    const base = (isNegative ? 255 - light : light) - colourfulness * light;
    rgba[4 * at] = base + colourfulness * red;
    rgba[4 * at + 1] = base + colourfulness * green;
    rgba[4 * at + 2] = base + colourfulness * blue;
  }
  const app = createCanvas(width, height);
  const pen = app.getContext('2d');
  pen.putImageData(new ImageData(rgba, width, height), 0, 0);
  if (lattice && look?.retouch) {
    pen.save();
    pen.setTransform(lattice.tile, 0, 0, lattice.tile, ...lattice.origin);
    look.retouch(pen, puzzle!, dice);
    pen.restore();
  }
  const isDark = rgba[1]! < 110;
  const ink = isDark ? '#eee' : '#111';
  const paper = `#${hexOf([rgba[0]!, rgba[1]!, rgba[2]!])}`;
  if (lattice && look?.raised && dice.chance(0.65)) {
    const { origin, tile } = lattice;
    const [dropPx, wallPx] = [Math.round(dice.between(0.5, 1) * look.raised.by * tile), Math.max(tile >> 5, 1) + 0.5];
    const before = createCanvas(width, height);
    before.getContext('2d').drawImage(app, 0, 0);
    for (const { left, top, right, bottom } of look.raised.boxes(puzzle!.id)) {
      const [x, y] = [origin[0] + left * tile + wallPx, origin[1] + top * tile + wallPx].map(Math.round) as Point;
      const size = [(right - left) * tile - 2 * wallPx, (bottom - top) * tile - wallPx].map(Math.round) as Point;
      Object.assign(pen, { fillStyle: paper, globalCompositeOperation: 'source-over' });
      pen.fillRect(x, y, ...size);
      pen.globalCompositeOperation = isDark ? 'lighten' : 'darken';
      pen.drawImage(before, x, y, ...size, x, y + dropPx, ...size);
    }
  }
  const isHeavy = !look?.hasSmallPrint && dice.chance(isGrey(port) ? 0.45 : 0.08);
  if (lattice && lattice.tile > 44 && (isHeavy || dice.chance(0.25))) {
    pen.globalCompositeOperation = isDark === isHeavy ? 'lighten' : 'darken';
    pen.globalAlpha = isHeavy ? 1 : dice.between(0.08, 0.22);
    const passes = isHeavy && lattice.tile > 70 && !look?.hasKeypad ? dice.whole(1, 2) : 1;
    for (let pass = 0; pass < passes; pass++) for (const [x, y] of DIRECTIONS) pen.drawImage(app, x, y);
    pen.globalAlpha = 1;
  }
  if (lattice && look?.mayBeFramed && !puzzle?.isOnNodes && dice.chance(0.4)) {
    pen.globalCompositeOperation = 'source-over';
    Object.assign(pen, { strokeStyle: ink, lineWidth: lattice.tile * dice.between(0.02, 0.08) });
    pen.strokeRect(...lattice.origin, lattice.width * lattice.tile, lattice.height * lattice.tile);
  }
  if (lattice && look?.hasKeypad && dice.chance(0.4)) {
    const [x, y] = [dice.whole(0, lattice.width - 1), dice.whole(0, lattice.height - 1)];
    pen.globalCompositeOperation = isDark ? 'screen' : 'multiply';
    pen.fillStyle = isDark ? dice.pick(['#444', '#777']) : dice.pick(['#c7c7c7', '#c7c7c7', '#bde']);
    pen.fillRect(
      lattice.origin[0] + x * lattice.tile,
      lattice.origin[1] + y * lattice.tile,
      lattice.tile,
      lattice.tile,
    );
  }
  return { app, paper, ink };
}
