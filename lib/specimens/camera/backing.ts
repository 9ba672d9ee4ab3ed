import { between, type Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import { along, anyWords, type Brush, line, polygon } from '../brush.ts';
import { css, shaded } from '../colours.ts';
import { type Dice, grey, type Rgb } from '../dice.ts';
import { anyFace, fontOf } from '../fonts.ts';
import { writeOnPage } from './panels.ts';
import type { Raster } from './raster.ts';
import type { View } from './view.ts';

/** The outline of the drawing with a margin and round corners, in short steps, so that it can follow a curve. */
function around({ width, height }: Raster, [left, top, right, bottom]: Margins, radius: number): Point[] {
  const [x0, y0, x1, y1] = [radius - left, radius - top, width + right - radius, height + bottom - radius];
  const middles: Point[] = [
    [x1, y1],
    [x0, y1],
    [x0, y0],
    [x1, y0],
  ];
  const corners = middles.flatMap((middle, side) =>
    range(5).map((at) => along(middle, ((side + at / 4) * Math.PI) / 2, radius)),
  );
  return corners.flatMap((from, at) => {
    const steps = at % 5 === 4 ? 12 : 1;
    return range(steps).map((step) => between(from, corners[(at + 1) % corners.length]!, step / steps));
  });
}
type Margins = [left: number, top: number, right: number, bottom: number];

/** That of the drawing's corner, unless it is transparent. */
export const edgeColour = ({ data }: Raster): Rgb | undefined =>
  data[3] === 255 ? [data[0]! / 255, data[1]! / 255, data[2]! / 255] : undefined;

/** A phone, a tablet or a monitor. */
export function paintDevice(brush: Brush, screen: Raster, { toPicture }: View, dice: Dice): void {
  const short = Math.min(screen.width, screen.height);
  const side = short * dice.scale(0.015, 0.14);
  const end = dice.chance(0.5) ? side : short * dice.between(0.08, 0.35);
  const body = dice.chance(0.75) ? dice.tinted(grey(dice.scale(0.02, 0.16)), 0.1) : dice.anyColour();
  const outline = around(screen, [side, end, side, end], Math.min(side * dice.between(0, 3), short / 8)).map(toPicture);
  polygon(
    brush,
    outline.map((at) => along(at, 1, side / 3)),
    css(grey(0), 0.3),
  );
  polygon(brush, outline, css(body));
  if (dice.chance(0.6)) line(brush, [...outline, outline[0]!], dice.scale(1, 7), css(dice.anyColour()));
  const speaker = [0.42, 0.58].map((share) => toPicture([screen.width * share, -end / 2]));
  if (end > side) line(brush, speaker, dice.between(2, 6), css(grey(0.3)));
}

/** The rest of the page, with its columns of print, and those under it. */
export function paintPage(brush: Brush, drawing: Raster, view: View, dice: Dice): void {
  const paper = edgeColour(drawing);
  if (!paper) return;
  const most = drawing.width * dice.pick([0, 0.05, 0.3, 0.6]);
  const margins = range(4).map(() => most * dice.between(0.2, 1)) as Margins;
  const outline = around(drawing, margins, 0);
  for (const sheet of range(dice.pick([1, 2, 2, 5])).reverse()) {
    const corners = outline.map(([x, y]) => view.project([x + sheet * 3, y + sheet], -sheet * 4));
    polygon(brush, corners, css(shaded(paper, sheet === 0 ? 1 : sheet % 2 ? 0.6 : 0.9)));
  }
  const pitch = Math.max(drawing.width * dice.scale(0.025, 0.06), drawing.height / 45);
  brush.font = fontOf(anyFace(dice, 'trained'), Math.round(pitch * 0.85));
  brush.fillStyle = css(grey(paper[1] > 0.4 ? 0.15 : 0.9));
  for (const [left, width] of [
    [-margins[0], margins[0]],
    [drawing.width, margins[2]],
  ] as const) {
    if (width < 4 * pitch || dice.chance(0.3)) continue;
    for (let y = pitch; y < drawing.height; y += pitch)
      writeOnPage(brush, view, anyWords(dice, Math.ceil(width / pitch / 2.5)), [left + 2, y], width - 4);
  }
}

/** The print of the other side, which is taken to be like this one's, mirrored. */
export function showThrough({ data, width, height }: Raster, dice: Dice): void {
  const strength = Math.round(256 * dice.scale(0.03, 0.14));
  const paper = data[1]!;
  const [across, down] = [dice.whole(0, width >> 3), dice.whole(0, height >> 2)];
  const behind = Buffer.from(data);
  for (let y = down; y < height; y++) {
    for (let x = across, from = ((y - down + 1) * width - 1) * 4 + 1; x < width; x++, from -= 4) {
      const ink = paper - behind[from]!;
      if (ink < 16) continue;
      const gain = 256 - ((ink * strength) >> 8);
      for (let at = (y * width + x) * 4, end = at + 3; at < end; at++) data[at] = (data[at]! * gain) >> 8;
    }
  }
}
