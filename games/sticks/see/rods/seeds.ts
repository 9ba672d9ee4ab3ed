import { DARK, levelOf } from '../pixels/colour.ts';
import type { Surface } from '../pixels/surface.ts';

/** A point midway between two parallel edges that are a stick's width apart. */
export interface Seed {
  x: number;
  y: number;
  /** Along the stick. */
  dx: number;
  dy: number;
  width: number;
}

/** For each pixel of a stick's length: each edge gives one in every other row or column. */
export const SEEDS_PER_PX = 1;

const MIN_EDGE = 0.03;
const [NARROWEST, WIDEST] = [0.5, 1.4];
const MIN_PARALLEL = Math.cos(0.25);

export function seedsOf(surface: Surface): Seed[] {
  const seeds: Seed[] = [];
  for (let y = 0; y < surface.height; y++) seedRow(surface, y, seeds);
  return seeds;
}

function seedRow(surface: Surface, y: number, seeds: Seed[]): void {
  const { width, slopeX, slopeY, steepness } = surface;
  const step = 1 + (y & 1);
  for (let x = 0, at = y * width; x < width; x += step, at += step) {
    const strength = steepness[at]!;
    if (strength < MIN_EDGE) continue;
    const nx = slopeX[at]! / strength;
    const ny = slopeY[at]! / strength;
    if ((Math.abs(nx) > Math.abs(ny) ? y : x) & 1) continue;
    if (strength < steepness[surface.indexOf(x + nx, y + ny)]!) continue;
    if (strength <= steepness[surface.indexOf(x - nx, y - ny)]!) continue;
    for (let way = -1; way <= 1; way += 2) {
      const seed = seedAcross(surface, x, y, way * nx, way * ny);
      if (seed) seeds.push(seed);
    }
  }
}

/** Pairs an edge with the strongest one opposite. */
function seedAcross(surface: Surface, x: number, y: number, nx: number, ny: number): Seed | undefined {
  const { stickWidth, slopeX, slopeY, steepness } = surface;
  const indexAt = (reach: number) => surface.indexOf(x + reach * nx, y + reach * ny);
  const isRaised = (reach: number) => surface.foreground[indexAt(reach)]! > 127;
  const isInward = isRaised(0.4 * stickWidth);
  if (!isInward && !isRaised(0.15 * stickWidth)) return undefined;
  // A slender stick and its shadow have one outline, whose middle is not the axis.
  const isOutline = surface.isStout && !isRaised(-0.3 * stickWidth) && !isRaised(-0.6 * stickWidth);
  if (!isInward && !isOutline) return undefined;
  let best = 0;
  let width = 0;
  for (let reach = Math.round(NARROWEST * stickWidth); reach <= WIDEST * stickWidth; reach++) {
    const at = indexAt(reach);
    const strength = steepness[at]!;
    if (strength < MIN_EDGE || Math.abs(slopeX[at]! * nx + slopeY[at]! * ny) < MIN_PARALLEL * strength) continue;
    if (steepness[indexAt(reach - 1)]! > strength || steepness[indexAt(reach + 1)]! > strength) continue;
    const merit =
      (isOutline && isFarOutline(surface, x, y, nx, ny, reach) ? 3 : 1) *
      strength *
      (1 - Math.abs(reach / stickWidth - 0.85));
    if (merit <= best) continue;
    best = merit;
    width = reach;
  }
  if (best === 0) return undefined;
  // With the table on both sides it is one stick, whatever is printed on it.
  const isAlone = isOutline && isFarOutline(surface, x, y, nx, ny, width);
  if (!isAlone && !isSmooth(surface, x, y, width * nx, width * ny)) return undefined;

  const opposite = indexAt(width);
  const sign = Math.sign(slopeX[opposite]! * nx + slopeY[opposite]! * ny) / steepness[opposite]!;
  const sumX = nx + sign * slopeX[opposite]!;
  const sumY = ny + sign * slopeY[opposite]!;
  const norm = Math.sqrt(sumX * sumX + sumY * sumY);
  return { x: x + (width / 2) * nx, y: y + (width / 2) * ny, dx: -sumY / norm, dy: sumX / norm, width };
}

/** From one edge to the other. Two halves of neighbouring sticks have an edge or a dark crease between them. */
function isSmooth(surface: Surface, x: number, y: number, dx: number, dy: number): boolean {
  const { foreground, steepness } = surface;
  const indexAt = (share: number) => surface.indexOf(x + share * dx, y + share * dy);
  if (Math.min(foreground[indexAt(0.25)]!, foreground[indexAt(0.5)]!, foreground[indexAt(0.75)]!) <= 127) return false;
  if (steepness[indexAt(0.5)]! > 1.1 * Math.min(steepness[indexAt(0)]!, steepness[indexAt(1)]!)) return false;
  const levelAt = (share: number) => levelOf(surface.colour(x + share * dx, y + share * dy));
  const middle = levelAt(0.5);
  return middle <= DARK || middle >= 0.85 * Math.min(levelAt(0.25), levelAt(0.75));
}

/** Whether the table begins again `reach` pixels across, which is about a stick's width. */
function isFarOutline(surface: Surface, x: number, y: number, nx: number, ny: number, reach: number): boolean {
  const { stickWidth } = surface;
  if (reach <= 0.75 * stickWidth || reach >= 1.15 * stickWidth) return false;
  const raisedAt = (across: number) => surface.raised(x + across * nx, y + across * ny);
  return (
    raisedAt(reach + 0.3 * stickWidth) < 0.5 &&
    raisedAt(reach + 0.6 * stickWidth) < 0.5 &&
    raisedAt(reach - 0.15 * stickWidth) > 0.5
  );
}
