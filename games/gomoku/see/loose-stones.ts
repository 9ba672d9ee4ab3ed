// Stones wherever they lie, to a fraction of a millimetre: in a tray, beside their points, or dropped.
import { Failure } from '../../../contracts/messages/failure.ts';
import {
  distance,
  fitHomography,
  type Point,
  rectangle,
  rounded,
  scaledQuad,
} from '../../../contracts/messages/geometry.ts';
import type { Rgb } from '../../../contracts/pictures/surroundings.ts';
import { median } from '../../../lib/geometry/statistics.ts';
import { cv } from '../../../lib/imaging/opencv.ts';
import { decodePicture } from '../../../lib/imaging/picture.ts';
import { colourAt, contrast, medianColour, type Pixels } from '../../../lib/imaging/pixels.ts';
import { rectify } from '../../../lib/imaging/rectify.ts';
import type { FoundStones, StoneSearch } from '../schemas/stones.ts';
import type { Circle } from './circle.ts';
import { measure, ring, showsArc, type Stone, type Whiteness, whitenessOf } from './stone-rim.ts';

const WORKING_SIDE_PX = 2000;
/** The area is seen square on, at the scale that gives the largest stone this radius. */
const RADIUS_PX = 18;
/** By this share a stone's radius may differ from the others' before it is measured again. */
const USUAL_SPREAD = 0.07;

/** `loadOpenCv` must have run. */
export async function findStonesIn(bytes: Buffer, search: Omit<StoneSearch, 'frame'>): Promise<FoundStones> {
  const { area, areaMm, diameterMm, spot, covered, expected = [] } = search;
  const picture = await decodePicture(bytes, WORKING_SIDE_PX);
  const pxPerMm = (2 * RADIUS_PX) / diameterMm[1];
  const [across, down] = areaMm.map((mm) => Math.round(mm * pxPerMm)) as Point;
  if (Math.max(across, down) > WORKING_SIDE_PX || diameterMm[0] > diameterMm[1]) {
    throw new Failure('bad-input', "The stones' diameters do not fit the area in which they are sought.");
  }
  const padding = RADIUS_PX;
  const source = new cv.Mat(picture.rgb, picture.height, picture.width, cv.CV_8UC3);
  const corners = scaledQuad(area, picture.scale);
  const rgb = rectify(source, corners, across, down, padding);
  const flat = { rgb, width: across + 2 * padding, height: down + 2 * padding };
  const inner = rectangle(across, down, padding, padding);

  const leastPx = (diameterMm[0] * pxPerMm) / 2;
  const whiteness = whitenessOf(flat);
  const toFlat = fitHomography(area, inner);
  const stones = stonesIn(flat, whiteness, leastPx, expected.map(toFlat));
  const toPicture = fitHomography(inner, area);
  const isInPicture = ([x, y]: Point) =>
    x > 0 && y > 0 && x < picture.original.widthPx && y < picture.original.heightPx;
  function stateAt(pixel: Point): FoundStones['spot'] {
    if (!isInPicture(pixel)) return 'hidden';
    const centre = toFlat(pixel);
    const isPartlySeen =
      covered && showsArc(whiteness, { centre, radius: (covered.diameterMm * pxPerMm) / 2 }, covered.colour);
    return isPartlySeen ? 'stone' : stateOf(flat, centre, stones);
  }
  return {
    stones: stones.map(({ centre, radius, colour }) => ({
      at: toPicture(centre).map((px) => rounded(px, 2)) as Point,
      diameterMm: rounded((2 * radius) / pxPerMm, 2),
      colour,
    })),
    spot: spot && stateAt(spot),
  };
}

function stonesIn(flat: Pixels, whiteness: Whiteness, leastPx: number, expected: Point[]): Stone[] {
  const measured = (guesses: Circle[]) =>
    guesses
      .flatMap((guess) => measure(flat, whiteness, guess) ?? [])
      .filter(({ radius }) => radius >= leastPx && radius <= RADIUS_PX);
  const candidates = candidatesIn(whiteness, leastPx);
  const first = apart(measured(candidates));
  // A shadow or a neighbour's rim can make a candidate too large. The stones of a set are all alike.
  const radius = median(first.map((stone) => stone.radius)) || (leastPx + RADIUS_PX) / 2;
  const isUsual = (stone: Stone) => Math.abs(stone.radius / radius - 1) < USUAL_SPREAD;
  const usual = first.filter(isUsual);
  const isClearOf = (stones: Stone[], place: Point) =>
    stones.every(({ centre }) => distance(centre, place) > 1.5 * radius);
  const around = (place: Point) => [place, ...ring(place, 0.3 * radius).filter((_, ray) => ray % 4 === 0)];
  const odd = first.filter((stone) => !isUsual(stone));
  const places = [
    ...candidates.map(({ centre }) => centre),
    ...[...expected, ...odd.map(({ centre }) => centre)].flatMap(around),
  ];
  const guesses = places.filter((place) => isClearOf(usual, place)).map((centre) => ({ centre, radius }));
  const alike = apart([...usual, ...measured(guesses).filter(isUsual)]);
  return [...alike, ...odd.filter(({ centre }) => isClearOf(alike, centre))];
}

function candidatesIn({ levels, width, height }: Whiteness, leastPx: number): Circle[] {
  return new cv.Mat(levels, height, width, cv.CV_8UC1)
    .gaussianBlur(new cv.Size(0, 0), 1.2)
    .houghCircles(cv.HOUGH_GRADIENT, 1.5, leastPx, 40, 18, Math.floor(leastPx), RADIUS_PX + 1)
    .map(({ x, y, z }) => ({ centre: [x + 0.5, y + 0.5], radius: z }));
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
  return likeGround.length > 0.6 * around.length ? 'bare' : 'hidden';
}
