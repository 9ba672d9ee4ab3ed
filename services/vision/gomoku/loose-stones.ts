// Stones wherever they lie, to a fraction of a millimetre: in a tray, beside their points, or dropped.
import { Failure } from '../../../contracts/failure.ts';
import {
  distance,
  fitHomography,
  mapQuad,
  type Point,
  rectangle,
  rotate,
  rounded,
} from '../../../contracts/geometry.ts';
import type { Colour } from '../../../contracts/gomoku/board.ts';
import type { FoundStones, Rgb, StoneSearch } from '../../../contracts/surroundings.ts';
import { colourAt, contrast, medianColour, type Pixels } from '../pixels.ts';
import { cv } from '../opencv.ts';
import { decodePicture } from '../picture.ts';
import { rectify } from '../rectify.ts';
import { median, quantile, range } from '../statistics.ts';
import { type Circle, fitCircle } from './circle.ts';

const WORKING_SIDE_PX = 2000;
/** The area is seen square on, at the scale that gives the largest stone this radius. */
const RADIUS_PX = 18;
const RAYS = 32;
const BEARINGS = range(RAYS).map((ray) => rotate([1, 0], (2 * Math.PI * ray) / RAYS));
const LASTING_PX = 3;
const STEP_PX = 0.5;
const MIN_RIM_SHARE = 0.55;
const RIM_TOLERANCE_PX = 0.8;
const MIN_RIM_CONTRAST = 0.08;

type Stone = Circle & { colour: Colour; rimPoints: number };

/** `loadOpenCv` must have run. */
export async function findStonesIn(bytes: Buffer, search: Omit<StoneSearch, 'frame'>): Promise<FoundStones> {
  const { area, areaMm, diameterMm, spot } = search;
  const picture = await decodePicture(bytes, WORKING_SIDE_PX);
  const pxPerMm = (2 * RADIUS_PX) / diameterMm[1];
  const [across, down] = areaMm.map((mm) => Math.round(mm * pxPerMm)) as Point;
  if (Math.max(across, down) > WORKING_SIDE_PX || diameterMm[0] > diameterMm[1]) {
    throw new Failure('bad-input', "The stones' diameters do not fit the area in which they are sought.");
  }
  const padding = RADIUS_PX;
  const source = new cv.Mat(picture.rgb, picture.height, picture.width, cv.CV_8UC3);
  const corners = mapQuad(area, ([x, y]) => [x * picture.scale, y * picture.scale]);
  const rgb = rectify(source, corners, across, down, padding);
  const flat = { rgb, width: across + 2 * padding, height: down + 2 * padding };
  const inner = rectangle(across, down, padding, padding);

  const leastPx = (diameterMm[0] * pxPerMm) / 2;
  const whiteness = whitenessOf(flat);
  const stones = apart(
    candidatesIn(whiteness, leastPx)
      .flatMap((guess) => measure(flat, whiteness, guess) ?? [])
      .filter(({ radius }) => radius >= leastPx && radius <= RADIUS_PX),
  );
  const toPicture = fitHomography(inner, area);
  const isInPicture = ([x, y]: Point) =>
    x > 0 && y > 0 && x < picture.original.widthPx && y < picture.original.heightPx;
  return {
    stones: stones.map(({ centre, radius, colour }) => ({
      at: toPicture(centre).map((px) => rounded(px, 2)) as Point,
      diameterMm: rounded((2 * radius) / pxPerMm, 2),
      colour,
    })),
    spot: spot && (isInPicture(spot) ? stateOf(flat, fitHomography(area, inner)(spot), stones) : 'hidden'),
  };
}

/** A pixel's darkest channel, in which a white stone stands out from wood as well as a black one does. */
function whitenessOf({ rgb, width, height }: Pixels): Pixels {
  const whiteness = Buffer.alloc(rgb.length);
  for (let at = 0; at < rgb.length; at += 3) {
    whiteness[at] = whiteness[at + 1] = whiteness[at + 2] = Math.min(rgb[at]!, rgb[at + 1]!, rgb[at + 2]!);
  }
  return { rgb: whiteness, width, height };
}

function candidatesIn({ rgb, width, height }: Pixels, leastPx: number): Circle[] {
  return new cv.Mat(rgb, height, width, cv.CV_8UC3)
    .cvtColor(cv.COLOR_RGB2GRAY)
    .gaussianBlur(new cv.Size(0, 0), 1.2)
    .houghCircles(cv.HOUGH_GRADIENT, 1.5, leastPx, 40, 18, Math.floor(leastPx), RADIUS_PX + 1)
    .map(({ x, y, z }) => ({ centre: [x + 0.5, y + 0.5], radius: z }));
}

const ring = ([x, y]: Point, radius: number): Point[] => BEARINGS.map(([dx, dy]) => [x + radius * dx, y + radius * dy]);

/** Undefined unless most of a circle's rim is there, around a face that is all white or all black. */
function measure(flat: Pixels, whiteness: Pixels, guess: Circle): Stone | undefined {
  const colour = colourOf(flat, whiteness, guess);
  if (!colour) return undefined;
  let circle: (Circle & { points: number }) | undefined = { ...guess, points: 0 };
  for (const reachPx of [4, 2]) circle &&= fitCircle(rimOf(whiteness, circle, colour, reachPx), RIM_TOLERANCE_PX);
  if (!circle || circle.points < MIN_RIM_SHARE * RAYS || colourOf(flat, whiteness, circle) !== colour) return undefined;
  return { ...circle, colour, rimPoints: circle.points };
}

/** By comparison with what lies around it, some of which may be other stones, or shadow. */
function colourOf(flat: Pixels, whiteness: Pixels, { centre, radius }: Circle): Colour | undefined {
  const levelsAt = (points: Point[]) => points.map((point) => colourAt(whiteness, point)[0] || 0);
  const points = [0.3, 0.65].flatMap((share) => ring(centre, share * radius));
  const [face, around] = [levelsAt(points), levelsAt(ring(centre, 1.2 * radius))];
  // A highlight may cover some of a black stone.
  const isDark = quantile(face, 0.7) < 0.7 * quantile(around, 0.75);
  const isLight = median(face) > 1.12 * quantile(around, 0.4) && quantile(face, 0.05) > 0.5 * median(face);
  if (!isDark && !isLight) return undefined;
  const tone = medianColour(points.map((point) => colourAt(flat, point)));
  const chroma = Math.max(...tone) - Math.min(...tone);
  return chroma > 25 + 0.25 * Math.max(...tone) ? undefined : isDark ? 'black' : 'white';
}

/** Along each ray, the steepest step out of the stone. A shadow's edge is softer, and a line's step is soon undone. */
function rimOf(whiteness: Pixels, { centre, radius }: Circle, colour: Colour, reachPx: number): Point[] {
  return BEARINGS.flatMap(([dx, dy]) => {
    const at = (px: number): Point => [centre[0] + px * dx, centre[1] + px * dy];
    const level = (px: number) => Math.log(colourAt(whiteness, at(px))[0] + 30) * (colour === 'black' ? 1 : -1);
    const radii = range((2 * reachPx) / STEP_PX + 4).map((step) => radius - reachPx + (step - 1.5) * STEP_PX);
    const levels = radii.map(level);
    const steps = levels.slice(3).map((outer, step) => outer - levels[step]!);
    const steepest = Math.max(...steps);
    const rimPx = radii[steps.indexOf(steepest)]! + 1.5 * STEP_PX;
    const lasts = level(rimPx + LASTING_PX) - level(rimPx - LASTING_PX) > MIN_RIM_CONTRAST;
    return steepest > MIN_RIM_CONTRAST && lasts ? [at(rimPx)] : [];
  });
}

/** The commonest colour between the stones. */
function groundOf(flat: Pixels, stones: Stone[]): Rgb {
  const bins = new Map<string, Rgb[]>();
  for (let y = RADIUS_PX; y < flat.height - RADIUS_PX; y += 6) {
    for (let x = RADIUS_PX; x < flat.width - RADIUS_PX; x += 6) {
      if (stones.some(({ centre, radius }) => distance(centre, [x, y]) < radius + 2)) continue;
      const colour = colourAt(flat, [x, y]);
      const bin = colour.map((value) => Math.round(value / 32)).join();
      if (!bins.get(bin)?.push(colour)) bins.set(bin, [colour]);
    }
  }
  return medianColour([...bins.values()].reduce((most, bin) => (bin.length > most.length ? bin : most), []));
}

/** Of circles that overlap, the one with the most rim. */
function apart(stones: Stone[]): Stone[] {
  const kept: Stone[] = [];
  for (const stone of stones.toSorted((a, b) => b.rimPoints - a.rimPoints)) {
    if (kept.every(({ centre, radius }) => distance(centre, stone.centre) > 1.5 * radius)) kept.push(stone);
  }
  return kept;
}

function stateOf(flat: Pixels, spot: Point, stones: Stone[]): FoundStones['spot'] {
  if (stones.some(({ centre, radius }) => distance(centre, spot) < 0.7 * radius)) return 'stone';
  const ground = groundOf(flat, stones);
  const around = ring(spot, 0.35 * RADIUS_PX).map((point) => colourAt(flat, point));
  const likeGround = around.filter((colour) => {
    const { tint, brightness: step } = contrast(colour, ground);
    return tint < 0.12 && step < 0.45;
  });
  return likeGround.length > 0.6 * RAYS ? 'bare' : 'hidden';
}
