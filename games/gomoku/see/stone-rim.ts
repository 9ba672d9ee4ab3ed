// Whether a circle in a square-on picture is a stone, and where exactly its rim runs.
import { type Point, rotate } from '../../../contracts/messages/geometry.ts';
import { median, quantile, range } from '../../../lib/geometry/statistics.ts';
import { colourAt, medianColour, type Pixels } from '../../../lib/imaging/pixels.ts';
import type { Colour } from '../rules/board.ts';
import { type Circle, fitCircle } from './circle.ts';

const RAYS = 32;
const BEARINGS = range(RAYS).map((ray) => rotate([1, 0], (2 * Math.PI * ray) / RAYS));
const LASTING_PX = 3;
const STEP_PX = 0.5;
const MIN_RIM_SHARE = 0.55;
const RIM_TOLERANCE_PX = 0.8;
const MIN_RIM_CONTRAST = 0.08;
/** A straight edge follows a circle for less than this many rays. */
const MIN_ARC = { rays: 10, contrast: 0.25 };
const NUDGES_PX = [-3, -1.5, 0, 1.5, 3];

export type Stone = Circle & { colour: Colour; rimPoints: number };

export interface Whiteness {
  levels: Buffer;
  width: number;
  height: number;
}

/** A pixel's darkest channel, in which a white stone stands out from wood as well as a black one does. */
export function whitenessOf({ rgb, width, height }: Pixels): Whiteness {
  const levels = Buffer.alloc(width * height);
  for (let pixel = 0, at = 0; pixel < levels.length; pixel++, at += 3) {
    levels[pixel] = Math.min(rgb[at]!, rgb[at + 1]!, rgb[at + 2]!);
  }
  return { levels, width, height };
}

/** NaN outside the picture. */
function whitenessAt({ levels, width, height }: Whiteness, point: Point): number {
  const x = point[0] - 0.5;
  const y = point[1] - 0.5;
  if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) return NaN;
  const at = Math.floor(y) * width + Math.floor(x);
  const upper = levels[at]! + (levels[at + 1]! - levels[at]!) * (x % 1);
  const lower = levels[at + width]! + (levels[at + width + 1]! - levels[at + width]!) * (x % 1);
  return upper + (lower - upper) * (y % 1);
}

export const ring = ([x, y]: Point, radius: number): Point[] =>
  BEARINGS.map(([dx, dy]) => [x + radius * dx, y + radius * dy]);

/** Undefined unless most of a circle's rim is there, around a face that is all white or all black. */
export function measure(flat: Pixels, whiteness: Whiteness, guess: Circle): Stone | undefined {
  const colour = colourOf(flat, whiteness, guess);
  if (!colour) return undefined;
  let circle: (Circle & { points: number }) | undefined = { ...guess, points: 0 };
  for (const reachPx of [4, 2]) circle &&= fitCircle(rimOf(whiteness, circle, colour, reachPx), RIM_TOLERANCE_PX);
  if (!circle || circle.points < MIN_RIM_SHARE * RAYS || colourOf(flat, whiteness, circle) !== colour) return undefined;
  return { ...circle, colour, rimPoints: circle.points };
}

/** By comparison with what lies around it, some of which may be other stones, or shadow. */
function colourOf(flat: Pixels, whiteness: Whiteness, { centre, radius }: Circle): Colour | undefined {
  const levelsAt = (points: Point[]) => points.map((point) => whitenessAt(whiteness, point) || 0);
  const points = [0.3, 0.65].flatMap((share) => ring(centre, share * radius));
  const [face, around] = [levelsAt(points), levelsAt(ring(centre, 1.2 * radius))];
  // A highlight may cover some of a black stone.
  const isDark = quantile(face, 0.7) < 0.7 * quantile(around, 0.75);
  const isLight = median(face) > 1.12 * quantile(around, 0.4) && quantile(face, 0.05) > 0.5 * median(face);
  if (!isDark && !isLight) return undefined;
  const tone = medianColour(points.filter((_, index) => index % 4 === 0).map((point) => colourAt(flat, point)));
  const chroma = Math.max(...tone) - Math.min(...tone);
  return chroma > 25 + 0.25 * Math.max(...tone) ? undefined : isDark ? 'black' : 'white';
}

/** Along each ray, the steepest step out of the stone. A shadow's edge is softer, and a line's step is soon undone. */
function rimOf(whiteness: Whiteness, { centre, radius }: Circle, colour: Colour, reachPx: number): Point[] {
  return BEARINGS.flatMap(([dx, dy]) => {
    const at = (px: number): Point => [centre[0] + px * dx, centre[1] + px * dy];
    const level = (px: number) => levelAt(whiteness, at(px), colour);
    const radii = range((2 * reachPx) / STEP_PX + 4).map((step) => radius - reachPx + (step - 1.5) * STEP_PX);
    const levels = radii.map(level);
    const steps = levels.slice(3).map((outer, step) => outer - levels[step]!);
    const steepest = Math.max(...steps);
    const rimPx = radii[steps.indexOf(steepest)]! + 1.5 * STEP_PX;
    const lasts = level(rimPx + LASTING_PX) - level(rimPx - LASTING_PX) > MIN_RIM_CONTRAST;
    return steepest > MIN_RIM_CONTRAST && lasts ? [at(rimPx)] : [];
  });
}

/** Whether a third of the rim of such a stone shows, at about that place. */
export function showsArc(whiteness: Whiteness, { centre: [x, y], radius }: Circle, colour: Colour): boolean {
  return NUDGES_PX.flatMap((dx) => NUDGES_PX.map((dy): Point => [x + dx, y + dy])).some((centre) => {
    const [inner, outer] = [-2, 2].map((px) => ring(centre, radius + px).map((at) => levelAt(whiteness, at, colour)));
    const edges = inner!.map((level, ray) => (outer![ray]! - level > MIN_ARC.contrast ? 'e' : ' ')).join('');
    return (edges + edges).includes('e'.repeat(MIN_ARC.rays));
  });
}

/** It rises on the way out of a stone of that colour. */
const levelAt = (whiteness: Whiteness, at: Point, colour: Colour) =>
  Math.log(whitenessAt(whiteness, at) + 30) * (colour === 'black' ? 1 : -1);
