import { distance, fitHomography, type Mapping, type Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { median } from '../../../../lib/geometry/statistics.ts';
import { minus } from '../../../../lib/geometry/vectors.ts';
import type { Blob } from './blobs.ts';

/** The part of a grid in which cells were seen. */
export interface Patchwork extends GridSize {
  toPicture: Mapping;
  /** The area of those cells, in pixels. */
  area: number;
}

type Axes = [across: Point, down: Point];
/** Each blob's column and row. */
type Places = Map<Blob, Point>;

const MIN_BLOBS = 6;
const MAX_BLOBS = 2500;
/** How far from its expected place a cell may lie, in cells. */
const TOLERANCE = 0.17;
/** Cells this far from the others still join them, across black cells or glare. */
const LEAP = 3;

/** Groups blobs of a size that repeat at even steps, the largest group first. */
export function linkBlobs(all: Blob[]): Patchwork[] {
  const free = new Set(all.toSorted((a, b) => b.area - a.area).slice(0, MAX_BLOBS));
  const found: Patchwork[] = [];
  for (const seed of free) {
    const alike = [...free].filter(({ area }) => area > 0.3 * seed.area && area < 2.5 * seed.area);
    const axes = axesAt(seed, alike);
    const linked = axes && spread(seed, axes, alike);
    if (!linked || !spansAPlane(linked)) continue;
    const places = adopt(adopt(linked, alike), alike);
    for (const blob of places.keys()) free.delete(blob);
    if (spansAPlane(places)) found.push(patchworkOf(places));
  }
  return found.sort((a, b) => b.area - a.area);
}

const cross = (a: Point, b: Point) => a[0] * b[1] - a[1] * b[0];
const areSimilar = (a: Blob, b: Blob) => Math.max(a.area / b.area, b.area / a.area) < 1.7;

/** The steps to the nearest neighbours, with the more level one first and pointing right. */
function axesAt(seed: Blob, blobs: Blob[]): Axes | undefined {
  const steps = blobs
    .filter((blob) => blob !== seed && areSimilar(seed, blob))
    .map(({ centre }) => minus(centre, seed.centre))
    .filter(([x, y]) => x * x + y * y < 5 * seed.area && x * x + y * y > 0.4 * seed.area)
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const first = steps[0];
  const second =
    first && steps.find((step) => Math.abs(cross(first, step)) > 0.8 * Math.hypot(...first) * Math.hypot(...step));
  if (!second || Math.abs(cross(first, second)) > 2.6 * seed.area) return undefined;
  // A longer step has passed over a cell.
  if (Math.hypot(...second) > 1.7 * Math.hypot(...first)) return undefined;
  const level = ([x, y]: Point) => Math.abs(x) / Math.hypot(x, y);
  const [across, down] = level(first) > level(second) ? [first, second] : [second, first];
  const pointing = ([x, y]: Point, sign: number): Point => (sign < 0 ? [-x, -y] : [x, y]);
  return [pointing(across, across[0]), pointing(down, across[0] * cross(across, down))];
}

/** From neighbour to neighbour. Each step corrects the next, which follows perspective and bent paper. */
function spread(seed: Blob, axes: Axes, blobs: Blob[]): Places {
  const places: Places = new Map([[seed, [0, 0]]]);
  const queue = [{ blob: seed, axes }];
  for (const { blob, axes } of queue) {
    for (const [axis, step] of axes.entries()) {
      for (const sign of [1, -1]) {
        const [x, y] = [blob.centre[0] + sign * step[0], blob.centre[1] + sign * step[1]];
        const reach = TOLERANCE * Math.hypot(...step);
        const next = blobs.find(({ centre }) => Math.abs(centre[0] - x) < reach && Math.abs(centre[1] - y) < reach);
        if (!next || places.has(next) || !areSimilar(blob, next)) continue;
        const place = places.get(blob)!;
        places.set(next, place.with(axis, place[axis]! + sign) as Point);
        const [dx, dy] = minus(next.centre, [x, y]);
        queue.push({
          blob: next,
          axes: axes.with(axis, [step[0] + (sign * dx) / 2, step[1] + (sign * dy) / 2]) as Axes,
        });
      }
    }
  }
  return places;
}

/** Enough to fix a perspective: two rows with two cells each, and more. */
function spansAPlane(places: Places): boolean {
  const crowded = (axis: number) => {
    const [seen, again] = [new Set<number>(), new Set<number>()];
    for (const place of places.values()) (seen.has(place[axis]!) ? again : seen).add(place[axis]!);
    return again.size;
  };
  return places.size >= MIN_BLOBS && crowded(0) >= 2 && crowded(1) >= 2;
}

const centresOf = (places: Places) => [...places.keys()].map(({ centre }) => centre);

/** All the blobs that lie where the linked ones lead one to expect a cell, and no others. */
function adopt(places: Places, blobs: Blob[]): Places {
  if (!spansAPlane(places)) return places;
  const known = [...places.values()];
  const [toGrid, toPicture] = [fitHomography(centresOf(places), known), fitHomography(known, centresOf(places))];
  const shareOfCell = ({ area }: Blob, [x, y]: Point) =>
    area / cross(minus(toPicture([x + 1, y]), toPicture([x, y])), minus(toPicture([x, y + 1]), toPicture([x, y])));
  const usual = median([...places].map(([blob, place]) => shareOfCell(blob, place)));
  const adopted: Places = new Map();
  for (const blob of blobs) {
    const exact = toGrid(blob.centre);
    const place: Point = [Math.round(exact[0]), Math.round(exact[1])];
    if (distance(exact, place) > TOLERANCE || !known.some((other) => distance(other, place) <= LEAP)) continue;
    if (Math.abs(Math.log(shareOfCell(blob, place) / usual)) < 0.4) adopted.set(blob, place);
  }
  return adopted;
}

function patchworkOf(places: Places): Patchwork {
  const [columns, rows] = [0, 1].map((axis) => [...places.values()].map((place) => place[axis]!)) as [
    number[],
    number[],
  ];
  const [left, top] = [Math.min(...columns), Math.min(...rows)];
  const middles = [...places.values()].map(([x, y]): Point => [x - left + 0.5, y - top + 0.5]);
  return {
    width: Math.max(...columns) - left + 1,
    height: Math.max(...rows) - top + 1,
    toPicture: fitHomography(middles, centresOf(places)),
    area: [...places.keys()].reduce((sum, { area }) => sum + area, 0),
  };
}
