import { type Canvas, coverage } from './canvas.ts';
import { type Dice, grey, noise, type Rgb, smoothStep } from './dice.ts';

export interface Layout {
  size: number;
  inSquares: boolean;
}

const WOODS: Rgb[] = [
  [0.85, 0.65, 0.35],
  [0.8, 0.6, 0.2],
  [0.78, 0.66, 0.5],
  [0.6, 0.45, 0.3],
  [0.7, 0.62, 0.55],
  [0.85, 0.55, 0.25],
];
const PAPERS: Rgb[] = [
  [0.85, 0.85, 0.83],
  [0.85, 0.78, 0.6],
  [0.75, 0.8, 0.58],
  [0.6, 0.72, 0.8],
  [0.6, 0.6, 0.6],
  [0.3, 0.55, 0.35],
];

/** The share of a pixel under a stripe, which may be narrower than the pixel. */
const stripe = (offset: number, width: number, span: number) =>
  coverage(width / 2 - offset, span) - coverage(-width / 2 - offset, span);

/** Paints the table, and on it a board of wood or paper. */
export function paintBoard(canvas: Canvas, { size, inSquares }: Layout, dice: Dice): void {
  const isWood = dice.chance(0.65);
  const colour = dice.tinted(dice.pick(isWood ? WOODS : PAPERS), 0.07);
  const [table, tableGrain, tableScale] = [dice.anyColour(), dice.scale(0.02, 0.5), dice.scale(0.4, 6)];
  const margin = (inSquares ? 0.5 : 0) + dice.scale(0.35, 2.5);
  const grain = isWood ? dice.scale(0.015, 0.12) : dice.between(0, 0.02);
  const [fine, long] = [dice.scale(2, 10), dice.scale(0.05, 0.8)];
  const [grainU, grainV] = dice.chance(0.5) ? [fine, long] : [long, fine];
  const [shiftU, shiftV] = [dice.around(60), dice.around(60)];
  const ink = dice.chance(0.8) ? grey(dice.between(0.03, 0.3)) : dice.tinted(grey(0.25), 0.9);
  const lineWidth = dice.scale(0.016, 0.1);
  const borderWidth = lineWidth * (dice.chance(0.3) ? dice.between(1.3, 2.2) : 1);
  const inking = dice.chance(0.3) ? dice.between(0.4, 0.8) : 1;
  const wear = dice.chance(0.25) ? dice.between(0.3, 0.9) : 0;
  const [first, last] = inSquares ? [-0.5, size - 0.5] : [0, size - 1];
  const middle = (size - 1) / 2;
  const line = (across: number, along: number, span: number, spanAlong: number) => {
    const nearest = Math.min(Math.max(Math.round(across - first) + first, first), last);
    const width = nearest === first || nearest === last ? borderWidth : lineWidth;
    if (Math.abs(across - nearest) > width + span) return 0;
    return (
      stripe(across - nearest, width, span) * coverage(last - middle - Math.abs(along - middle) + width / 2, spanAlong)
    );
  };

  canvas.everywhere(({ at, u, v, spanU, spanV }) => {
    const inside = middle + margin - Math.max(Math.abs(u - middle), Math.abs(v - middle));
    const onBoard = coverage(inside, spanU);
    if (onBoard < 1) {
      const shade = isWood ? 0.6 + 0.4 * smoothStep(-inside * 3) : 1;
      canvas.blend(at, table, 1, shade * (1 + tableGrain * noise(u * tableScale + shiftU, v * tableScale)));
    }
    if (onBoard <= 0) return;
    const blotch = noise(u * 0.6 + shiftV, v * 0.6 + shiftU);
    canvas.blend(at, colour, onBoard, 1 + grain * (noise(u * grainU + shiftU, v * grainV + shiftV) + 0.5 * blotch));
    const inked = Math.max(line(u, v, spanU, spanV), line(v, u, spanV, spanU));
    canvas.blend(at, ink, inking * inked * (1 - wear * smoothStep(blotch)));
  });

  const spot = (u0: number, v0: number, radius: number, paint: Rgb, strength: number) =>
    canvas.near([u0, v0], radius, 0, ({ at, u, v, spanU: span }) =>
      canvas.blend(at, paint, strength * coverage(radius - Math.hypot(u - u0, v - v0), span)),
    );
  const starRadius = dice.scale(0.06, 0.23);
  const stars = [first + (size > 11 ? 3 : 2), first + Math.floor((last - first) / 2), last - (size > 11 ? 3 : 2)];
  if (dice.chance(0.85)) for (const u of stars) for (const v of stars) spot(u, v, starRadius, ink, 1);
  for (let specks = dice.whole(0, size); specks > 0; specks--) {
    spot(dice.between(0, size), dice.between(0, size), dice.scale(0.03, 0.14), dice.anyColour(), dice.next());
  }
  if (margin - (last - size + 1) > 0.9 && dice.chance(0.5)) paintLabels(canvas, size, first, last, ink, dice);
}

/** Scribbles where coordinates are printed. */
function paintLabels(canvas: Canvas, size: number, first: number, last: number, ink: Rgb, dice: Dice): void {
  const [gap, half] = [dice.between(0.5, 0.8), dice.between(0.12, 0.22)];
  for (let index = 0; index < size; index++) {
    for (const [u0, v0] of [
      [index, last + gap],
      [first - gap, index],
      [index, first - gap],
    ] as const) {
      canvas.near([u0, v0], half, 0, ({ at, u, v, spanU: span }) => {
        const inBox = coverage(half - Math.max(Math.abs(u - u0), Math.abs(v - v0)), span);
        canvas.blend(at, ink, inBox * smoothStep(1.2 - 4 * Math.abs(noise(u * 5, v * 5))));
      });
    }
  }
}
