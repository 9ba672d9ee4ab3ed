// Stones wherever they lie, to a fraction of a millimetre: in a tray, beside their points, or dropped.
import { Failure } from '../../../contracts/failure.ts';
import {
  between,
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
import { brightness, colourAt, contrast, medianColour, type Pixels } from '../pixels.ts';
import { cv } from '../opencv.ts';
import { decodePicture } from '../picture.ts';
import { rectify } from '../rectify.ts';
import { range } from '../statistics.ts';
import { type Circle, fitCircle } from './circle.ts';

const WORKING_SIDE_PX = 2000;
/** The area is seen square on, at the scale that gives the largest stone this radius. */
const RADIUS_PX = 18;
const RAYS = 32;
const STEP_PX = 0.5;
const MIN_RIM_SHARE = 0.55;
const RIM_TOLERANCE_PX = 0.8;
const MIN_RIM_CONTRAST = 0.06;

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
  const ground = groundOf(flat);
  const stones = apart(
    candidatesIn(flat, leastPx)
      .flatMap((guess) => measure(flat, guess, ground) ?? [])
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
    spot: spot && (isInPicture(spot) ? stateOf(flat, fitHomography(area, inner)(spot), stones, ground) : 'hidden'),
  };
}

function candidatesIn({ rgb, width, height }: Pixels, leastPx: number): Circle[] {
  return new cv.Mat(rgb, height, width, cv.CV_8UC3)
    .cvtColor(cv.COLOR_RGB2GRAY)
    .gaussianBlur(new cv.Size(0, 0), 1.2)
    .houghCircles(cv.HOUGH_GRADIENT, 1.5, leastPx, 40, 16, Math.floor(leastPx), RADIUS_PX + 1)
    .map(({ x, y, z }) => ({ centre: [x + 0.5, y + 0.5], radius: z }));
}

/** Stones of one colour can cover half of a tray, but are lighter or darker than all of its floor. */
function groundOf(flat: Pixels): Rgb {
  const bins = new Map<string, Rgb[]>();
  for (let y = RADIUS_PX; y < flat.height - RADIUS_PX; y += 5) {
    for (let x = RADIUS_PX; x < flat.width - RADIUS_PX; x += 5) {
      const colour = colourAt(flat, [x, y]);
      const bin = colour.map((value) => Math.round(value / 32)).join();
      if (!bins.get(bin)?.push(colour)) bins.set(bin, [colour]);
    }
  }
  return medianColour([...bins.values()].reduce((most, bin) => (bin.length > most.length ? bin : most), []));
}

const ring = ({ centre: [x, y] }: Circle, radius: number): Point[] =>
  range(RAYS).map((ray) => {
    const [dx, dy] = rotate([radius, 0], (2 * Math.PI * ray) / RAYS);
    return [x + dx, y + dy];
  });

/** Undefined unless most of a circle's rim is there, around a face that is all white or all black. */
function measure(flat: Pixels, guess: Circle, ground: Rgb): Stone | undefined {
  const colour = colourOf(flat, guess, ground);
  if (!colour) return undefined;
  let circle: (Circle & { points: number }) | undefined = { ...guess, points: 0 };
  for (const reachPx of [5, 2]) circle &&= fitCircle(rimOf(flat, circle, colour, reachPx), RIM_TOLERANCE_PX);
  if (!circle || circle.points < MIN_RIM_SHARE * RAYS || colourOf(flat, circle, ground) !== colour) return undefined;
  return { ...circle, colour, rimPoints: circle.points };
}

function colourOf(flat: Pixels, circle: Circle, ground: Rgb): Colour | undefined {
  const face = [0.15, 0.4, 0.65].flatMap((share) => ring(circle, share * circle.radius));
  const ratios = face.map((point) => brightness(colourAt(flat, point)) / brightness(ground));
  const shareThat = (test: (ratio: number) => boolean) => ratios.filter(test).length / ratios.length;
  // A highlight may cover some of a black stone, and a shadow some of a white one.
  if (shareThat((ratio) => ratio < 0.55) > 0.7) return 'black';
  const { tint, brightness: step } = contrast(medianColour(face.map((point) => colourAt(flat, point))), ground);
  return shareThat((ratio) => ratio > 0.85) > 0.93 && tint + step > 0.12 ? 'white' : undefined;
}

/** Along each ray, the steepest step out of the stone. A shadow's edge is softer, and lies further out. */
function rimOf(flat: Pixels, circle: Circle, colour: Colour, reachPx: number): Point[] {
  const radii = range((2 * reachPx) / STEP_PX + 3).map((step) => circle.radius - reachPx + (step - 1) * STEP_PX);
  const rings = radii.map((radius) => ring(circle, radius));
  return range(RAYS).flatMap((ray) => {
    const levels = rings.map((points) => Math.log(brightness(colourAt(flat, points[ray]!)) + 40));
    const steps = levels.slice(3).map((level, at) => (level - levels[at]!) * (colour === 'black' ? 1 : -1));
    const steepest = steps.indexOf(Math.max(...steps));
    if (!(steps[steepest]! > MIN_RIM_CONTRAST)) return [];
    return [between(rings[steepest + 1]![ray]!, rings[steepest + 2]![ray]!, 0.5)];
  });
}

/** Of circles that overlap, the one with the most rim. */
function apart(stones: Stone[]): Stone[] {
  const kept: Stone[] = [];
  for (const stone of stones.toSorted((a, b) => b.rimPoints - a.rimPoints)) {
    if (kept.every(({ centre, radius }) => distance(centre, stone.centre) > 1.5 * radius)) kept.push(stone);
  }
  return kept;
}

function stateOf(flat: Pixels, spot: Point, stones: Stone[], ground: Rgb): FoundStones['spot'] {
  if (stones.some(({ centre, radius }) => distance(centre, spot) < 0.7 * radius)) return 'stone';
  const around = ring({ centre: spot, radius: 0 }, 0.35 * RADIUS_PX).map((point) => colourAt(flat, point));
  const likeGround = around.filter((colour) => {
    const { tint, brightness: step } = contrast(colour, ground);
    return tint < 0.12 && step < 0.45;
  });
  return likeGround.length > 0.6 * RAYS ? 'bare' : 'hidden';
}
