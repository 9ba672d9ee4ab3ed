import { createCanvas } from '@napi-rs/canvas';
import { type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { range } from '../../geometry/statistics.ts';
import { anyWord, anyWords, type Brush, line, slab } from '../brush.ts';
import { css, mixed, vivid } from '../colours.ts';
import { type Dice, grey, type Rgb } from '../dice.ts';
import { anyFace, type Face, fontOf } from '../fonts.ts';
import type { Specimen, Styles } from '../specimen.ts';

export type Stranger = (dice: Dice, styles: Styles) => Specimen;

/** A page or a screen with room for a grid. Its brush works in grid units. */
export interface Sheet extends GridSize {
  dice: Dice;
  brush: Brush;
  paper: Rgb;
  ink: Rgb;
  /** In grid units. */
  pixel: number;
  /** The top left corner of each. */
  cells: Point[];
  write(text: string, middle: Point, size: number, colour?: Rgb, face?: Face): void;
  specimen: Specimen & { grid: NonNullable<Specimen['grid']> };
  toCanvas: (at: Point) => Point;
}

interface Wishes {
  medium?: Specimen['medium'];
  paper?: Rgb;
  /** Cells left free on each side. */
  margin?: number;
}

export const SIGNS: Face = { family: 'DejaVu Sans', weight: 400 };

export const middleOf = ([x, y]: Point): Point => [x + 0.5, y + 0.5];

export const someCells = ({ cells, dice }: Sheet, low: number, high: number): Point[] => {
  const share = dice.scale(low, high);
  const chosen = cells.filter(() => dice.chance(share));
  return chosen.length >= 3 ? chosen : range(3).map(() => dice.pick(cells));
};

function anyPaper(dice: Dice, medium: Specimen['medium']): Rgb {
  if (medium !== 'paper' && dice.chance(0.25)) return dice.tinted(grey(dice.scale(0.01, 0.25)), dice.pick([0, 0.5]));
  return dice.pick([
    grey(1),
    grey(1),
    grey(dice.between(0.78, 0.95)),
    mixed(grey(0.95), vivid(dice), dice.scale(0.03, 0.4)),
  ]);
}

export function anySheet(
  style: string,
  { width, height }: GridSize,
  dice: Dice,
  styles: Styles,
  wishes: Wishes = {},
): Sheet {
  const medium = wishes.medium ?? dice.pick(['file', 'file', 'file', 'screen', 'screen', 'paper'] as const);
  const paper = wishes.paper ?? anyPaper(dice, medium);
  const isDark = paper[0] + paper[1] + paper[2] < 1.2;
  const ink = mixed(grey(isDark ? 1 : 0), dice.chance(0.8) ? paper : vivid(dice), dice.next() ** 2 * 0.4);
  const margin = (wishes.margin ?? 0) + dice.between(0.15, 0.9);
  const cell = Math.min(Math.round(dice.between(420, 700) / (Math.max(width, height) + 2 * margin)), 110);
  const bar = medium !== 'solid' && dice.chance(0.45) ? dice.whole(50, 130) : 0;
  const [left, top] = [Math.round(margin * cell), Math.round(margin * cell) + bar];
  const canvas = createCanvas(width * cell + 2 * left, height * cell + 2 * top);
  const brush = canvas.getContext('2d');
  const ownFace = anyFace(dice, styles);
  slab(brush, [0, 0], [canvas.width, canvas.height], 0, css(paper));
  Object.assign(brush, { textAlign: 'center', textBaseline: 'alphabetic', font: fontOf(ownFace, 22) });
  if (bar) paintBars(brush, dice, bar, paper, ink);
  brush.setTransform(cell, 0, 0, cell, left, top);

  let font = '';
  const toCanvas = ([x, y]: Point): Point => [left + x * cell, top + y * cell];
  const corners = rectangle(width * cell, height * cell, left, top);
  return {
    ...{ dice, brush, paper, ink, width, height, toCanvas },
    pixel: 1 / cell,
    cells: range(width * height).map((at) => [at % width, Math.floor(at / width)]),
    specimen: { style, canvas, medium, grid: { width, height, corners, margin: wishes.margin, places: [], texts: [] } },
    write(text, [x, y], size, colour = ink, face = ownFace) {
      // Looking a font up takes longer than writing with it.
      const wanted = fontOf(face, Math.round(size * cell));
      if (wanted !== font) brush.font = font = wanted;
      brush.resetTransform();
      brush.fillStyle = css(colour);
      brush.fillText(text, ...toCanvas([x, y + size * 0.36]));
      brush.setTransform(cell, 0, 0, cell, left, top);
    },
  };
}

/** A heading above, and buttons or a caption below. */
function paintBars(brush: Brush, dice: Dice, bar: number, paper: Rgb, ink: Rgb): void {
  const { width, height } = brush.canvas;
  const tone = css(mixed(paper, dice.chance(0.5) ? ink : vivid(dice), dice.between(0.1, 0.5)));
  if (dice.chance(0.5)) slab(brush, [0, 0], [width, bar * 0.8], 0, tone);
  const buttons = dice.pick([0, 0, 3, 4, 6]);
  for (const at of range(buttons)) {
    slab(brush, [((at + 0.08) * width) / buttons, height - bar * 0.85], [(0.84 * width) / buttons, bar * 0.7], 6, tone);
  }
  brush.fillStyle = css(ink);
  brush.fillText(anyWords(dice, 2), width * dice.between(0.2, 0.6), bar * 0.55);
  if (buttons === 0) brush.fillText(anyWords(dice, 7), width / 2, height - bar * 0.4);
  for (const at of range(buttons))
    brush.fillText(anyWord(dice).slice(0, 4), ((at + 0.5) * width) / buttons, height - bar * 0.4);
}

/** Lines between the cells, every `step` of them. */
export function rule({ brush, width, height }: Sheet, weight: number, colour: Rgb, step = 1): void {
  for (let x = 0; x <= width; x += step)
    line(
      brush,
      [
        [x, 0],
        [x, height],
      ],
      weight,
      css(colour),
      'square',
    );
  for (let y = 0; y <= height; y += step)
    line(
      brush,
      [
        [0, y],
        [width, y],
      ],
      weight,
      css(colour),
      'square',
    );
}

export function frame({ brush, width, height }: Sheet, weight: number, colour: Rgb): void {
  line(brush, [...rectangle(width, height), [0, 0]], weight, css(colour), 'square');
}

export function tile({ brush }: Sheet, [x, y]: Point, colour: Rgb, gap = 0, radius = 0): void {
  slab(brush, [x + gap / 2, y + gap / 2], [1 - gap, 1 - gap], radius, css(colour));
}

/** For round things with no lines between them: like stones, their middles are the lattice. */
export function latticeOfMiddles({ specimen, width, height, toCanvas }: Sheet): Specimen {
  const [a, b, c, d] = rectangle(width - 1, height - 1, 0.5, 0.5);
  const corners = [toCanvas(a), toCanvas(b), toCanvas(c), toCanvas(d)] as const;
  return { ...specimen, grid: { width: width - 1, height: height - 1, corners: [...corners], places: [], texts: [] } };
}
