// Stones wherever they lie, to a fraction of a millimetre: in a tray, beside their points, or dropped.
import { Failure } from '../../../contracts/failure.ts';
import { distance, fitHomography, mapQuad, type Point, rectangle, rounded } from '../../../contracts/geometry.ts';
import type { FoundStones, Rgb, StoneSearch } from '../../../contracts/surroundings.ts';
import { colourAt, contrast, medianColour, type Pixels } from '../pixels.ts';
import { cv } from '../opencv.ts';
import { decodePicture } from '../picture.ts';
import { rectify } from '../rectify.ts';
import type { Circle } from './circle.ts';
import { measure, ring, showsArc, type Stone, type Whiteness, whitenessOf } from './stone-rim.ts';

const WORKING_SIDE_PX = 2000;
/** The area is seen square on, at the scale that gives the largest stone this radius. */
const RADIUS_PX = 18;
/** `loadOpenCv` must have run. */
export async function findStonesIn(bytes: Buffer, search: Omit<StoneSearch, 'frame'>): Promise<FoundStones> {
  const { area, areaMm, diameterMm, spot, covered } = search;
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
  function stateAt(pixel: Point): FoundStones['spot'] {
    if (!isInPicture(pixel)) return 'hidden';
    const centre = fitHomography(area, inner)(pixel);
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
