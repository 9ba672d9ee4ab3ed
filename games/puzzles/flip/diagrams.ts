// Each square has a diagram of what its tap flips: a filled dot, and a hollow one for each neighbour. Its lines are too
// fine for the network, so every diagram that there can be is fitted to the picture.
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { cv, takeData } from '../../../lib/imaging/opencv.ts';
import { boxAt, centred, distance, type Point, range } from '../kit/index.ts';

/** A diagram is a number, with a bit for each of these. */
export const AROUND = range(9)
  .map((at): Point => [(at % 3) - 1, Math.floor(at / 3) - 1])
  .filter(([x, y]) => x !== 0 || y !== 0);

/** A view is so many cells and pixels wide. */
const VIEW = { cells: 0.56, px: 32 };
/** In its pixels: a dot's half width, which the app rounds down; blur; and how far the lattice may be out. */
const [HALVES, BLURS, SHIFTS] = [
  [1.9, 2.2, 2.5, 2.8, 3.05, 3.3, 3.57],
  [0.7, 1.2, 1.9],
  range(7, -3).map((step) => 0.7 * step),
];
/** Neighbouring pixels err alike, so only this share of them counts as evidence, and no more than so many. */
const INDEPENDENT = { share: 0.35, most: 150 };

/** Whatever is drawn is a sum of strokes, each a profile across times a profile down. Profiles 0 to 3 are lines, 4 to 6 the spans between them, and 7 is everywhere. */
const strokesOf = ([x, y]: Point) => [
  8 * (x + 5) + y + 1,
  8 * (x + 5) + y + 2,
  8 * (x + 1) + y + 5,
  8 * (x + 2) + y + 5,
];
const [DOT, GROUND] = [8 * 5 + 5, 8 * 7 + 7];
const DIAGRAMS = range(256).map((bits) => [
  ...new Set([[0, 0] as Point, ...AROUND.filter((_, bit) => (bits >> bit) & 1)].flatMap(strokesOf)),
]);

function dot(one: number[], other: number[]): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += one[at]! * other[at]!;
  return sum;
}

function profilesOf(half: number, blur: number, shift: number): number[][] {
  const places = range(VIEW.px).map((px) => px + 0.5 - VIEW.px / 2 - shift);
  const past = (px: number) => 1 / (1 + Math.exp((-1.7 * px) / blur));
  return [
    ...[-3, -1, 1, 3].map((line) => places.map((px) => Math.exp(-(((px - line * half) / blur) ** 2) / 2))),
    ...[-2, 0, 2].map((span) => places.map((px) => past(px - (span - 1) * half) - past(px - (span + 1) * half))),
    places.map(() => 1),
  ];
}

/** For one size and blur, a function that gives the squared error of each diagram, at the shift where it fits best. */
function fitterOf(half: number, blur: number): (grey: number[][]) => number[] {
  const shifted = SHIFTS.map((shift) => profilesOf(half, blur, shift));
  const unshifted = profilesOf(half, blur, 0);
  const overlaps = unshifted.map((one) => unshifted.map((other) => dot(one, other)));
  const overlap = (a: number, b: number) => overlaps[a >> 3]![b >> 3]! * overlaps[a & 7]![b & 7]!;
  // The ground and the dot may have any brightness, so what they can explain is taken out of the lines.
  const lessGround = (a: number, b: number) =>
    overlap(a, b) - (overlap(a, GROUND) * overlap(b, GROUND)) / overlap(GROUND, GROUND);
  const between = (some: number[], others: number[]) =>
    some.reduce((sum, a) => others.reduce((more, b) => more + lessGround(a, b), sum), 0);
  const dotSize = lessGround(DOT, DOT);
  const inDot = DIAGRAMS.map((strokes) => between(strokes, [DOT]) / dotSize);
  const sizes = DIAGRAMS.map((strokes, at) => between(strokes, strokes) - inDot[at]! ** 2 * dotSize);
  const seen = new Float64Array(64);

  return (grey) => {
    const total = grey.reduce((sum, row) => sum + dot(row, row), 0);
    const errors = DIAGRAMS.map(() => Infinity);
    for (const across of shifted) {
      const columns = across.map((profile) => grey.map((row) => dot(row, profile)));
      for (const down of shifted) {
        for (let stroke = 0; stroke < 64; stroke++) seen[stroke] = dot(columns[stroke >> 3]!, down[stroke & 7]!);
        const rest = total - seen[DOT]! ** 2 / dotSize;
        for (let at = 0; at < 256; at++) {
          let lines = -inDot[at]! * seen[DOT]!;
          for (const stroke of DIAGRAMS[at]!) lines += seen[stroke]!;
          errors[at] = Math.min(errors[at]!, rest - (lines * lines) / sizes[at]!);
        }
      }
    }
    return errors;
  };
}

function greyAt(grid: Grid, place: Point): number[][] {
  const levels = takeData(grid.view(boxAt(place, centred(VIEW.cells)), VIEW.px, VIEW.px).cvtColor(cv.COLOR_RGB2GRAY));
  const mean = levels.reduce((sum, level) => sum + level, 0) / levels.length;
  return range(VIEW.px).map((y) => range(VIEW.px).map((x) => levels[y * VIEW.px + x]! - mean));
}

let fitters: ReturnType<typeof fitterOf>[] | undefined;

/** For each place, how much less likely each diagram is than the best, as a natural logarithm. */
export function costsOfDiagrams(grid: Grid, places: Point[]): number[][] {
  const greys = places.map((place) => greyAt(grid, place));
  const trial = [greys[0]!, greys[greys.length >> 1]!, greys.at(-1)!];
  fitters ??= HALVES.flatMap((half) => BLURS.map((blur) => fitterOf(half, blur)));
  const misfits = fitters.map((fit) => trial.reduce((sum, grey) => sum + Math.log(1 + Math.min(...fit(grey))), 0));
  const fit = fitters[misfits.indexOf(Math.min(...misfits))]!;
  const viewPx = (VIEW.cells * distance(grid.corners[0], grid.corners[1])) / grid.width;
  const evidence = Math.min(INDEPENDENT.share * viewPx ** 2, INDEPENDENT.most);
  return greys.map(fit).map((errors) => {
    const least = Math.min(...errors);
    return errors.map((error) => (evidence / 2) * Math.log((1 + error) / (1 + least)));
  });
}
