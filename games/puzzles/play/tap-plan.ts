import { Failure } from '../../../contracts/messages/failure.ts';
import { distance, type Mapping, mapQuad, type Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Gesture } from '../../../contracts/rig/gesture.ts';
import type { RigGeometry } from '../../../contracts/rig/rig.ts';
import { pictureToTable, surfaceToTable, withinReach } from '../../../lib/camera-model/table-mapping.ts';
import { pathLength, shortRoute } from '../../../lib/geometry/route.ts';
import type { Touch } from '../../../lib/table/table.ts';
import { cellName } from '../rules/grid.ts';
import { type Decision, pointOf, type Scene } from '../schemas/scene.ts';

/** What is done on one spot of the grid: taps, of which the first may be a long press, and perhaps then a key. */
export interface Spot {
  inGrid: Point;
  taps: number;
  isLong?: boolean;
  key?: string;
  /** Where a drag ends, in a straight line. */
  to?: Point;
}

/** Without the grid's `size`, nothing is known to lie past its last row or column. */
export function placeName([x, y]: Point, size?: GridSize): string {
  if (x < 0 || (size && x > size.width)) return `the place ${x < 0 ? 'left' : 'right'} of row ${Math.floor(y) + 1}`;
  if (y < 0 || (size && y > size.height)) return `the place ${y < 0 ? 'above' : 'below'} column ${Math.floor(x) + 1}`;
  if (x > 0 && y > 0 && [x, y].every(Number.isInteger)) return `the lower right corner of ${cellName([x - 1, y - 1])}`;
  if (Number.isInteger(x))
    return x > 0 ? `the right edge of ${cellName([x - 1, y])}` : `the left edge of ${cellName([x, y])}`;
  if (Number.isInteger(y))
    return y > 0 ? `the lower edge of ${cellName([x, y - 1])}` : `the upper edge of ${cellName([x, y])}`;
  return cellName([x, y]);
}

const tapName = ({ inGrid, taps, isLong, to }: Spot): string =>
  to
    ? `drag from ${placeName(inGrid)} to ${placeName(to)}`
    : `${isLong ? 'long-press' : 'tap'} ${placeName(inGrid)}${taps > 1 ? ` (${taps} taps)` : ''}`;

/** As one would tell a person. */
export function requestFor({ inGrid, isLong, key, taps, to }: Spot, size?: GridSize): string {
  const place = placeName(inGrid, size);
  if (to) return `drag from ${place} to ${placeName(to, size)}`;
  if (isLong) return `press and hold ${place}`;
  if (key) return `enter ${key} in ${place}`;
  return `tap ${place} ${['once', 'twice', 'three times'][taps - 1] ?? `${taps} times`}`;
}

export const touchesOf = (spots: Spot[]): number => spots.reduce((sum, { taps, key }) => sum + taps + (key ? 1 : 0), 0);

export const isSameSpot = (one: Point, other: Point): boolean => one[0] === other[0] && one[1] === other[1];

const isOnTheWay = (from: Point | undefined, point: Point, to: Point | undefined) =>
  from && to && pathLength([from, point, to]) - distance(from, to) < 1e-9;

/** Each straight leg of a drag is a drag of its own, so the tool is never left down between two motions. */
export function visitsOf(gestures: Gesture[]): Spot[] {
  const spots: Spot[] = [];
  for (const gesture of gestures) {
    const previous = spots.at(-1);
    if (gesture.type === 'key') previous!.key = gesture.key;
    else if (gesture.type === 'drag') {
      const turns = gesture.path.filter((point, at, path) => !isOnTheWay(path[at - 1], point, path[at + 1]));
      spots.push(...turns.slice(1).map((to, leg) => ({ inGrid: turns[leg]!, taps: 1, to })));
    } else if (gesture.type === 'long-press') spots.push({ inGrid: pointOf(gesture), taps: 1, isLong: true });
    else if (previous && !previous.to && isSameSpot(previous.inGrid, pointOf(gesture))) previous.taps++;
    else spots.push({ inGrid: pointOf(gesture), taps: 1 });
  }
  return spots;
}

export const isLastTouch = ([first, ...others]: Spot[]): boolean => first?.taps === 1 && others.length === 0;

/**
 * Where the order is free, the touch that is kept for last is the highest, which a dialog is least likely to cover. It
 * gets a trip of its own from the look pose, so of several it is the nearest to where the route begins.
 */
export function allButLast(spots: Spot[], anyOrder: boolean): Spot[] {
  const away = ({ inGrid }: Spot) => distance(inGrid, spots[0]!.inGrid);
  const byFitness = (one: Spot, other: Spot) => one.inGrid[1] - other.inGrid[1] || away(one) - away(other);
  const last = anyOrder ? spots.toSorted(byFitness)[0] : spots.at(-1);
  return spots.map((spot) => (spot === last ? { ...spot, taps: spot.taps - 1 } : spot)).filter(({ taps }) => taps > 0);
}

/** From grid units to millimetres, for a scene that was seen from the look pose. */
export function gridToTable({ width, height, corners, picture }: Scene, geometry: RigGeometry): Mapping {
  const toTable = pictureToTable(picture, geometry, [geometry.look.xMm, geometry.look.yMm]);
  return surfaceToTable({ width, height, corners: mapQuad(corners, toTable) });
}

function placeOfKey(key: string, keys: Scene['keys']): Point {
  if (keys?.[key]) return keys[key];
  throw new Failure('unsure', `The keypad's ${key} is not seen; the whole keypad must be in the picture.`);
}

/** Each spot with its place on the table. Fails before the first tap if any of them is out of reach. */
export function planTaps(decision: Decision, toTable: Mapping, geometry: RigGeometry, keys?: Scene['keys']) {
  const onTable = (inGrid: Point, what = 'Part of the puzzle') => withinReach(toTable(inGrid), geometry, what);
  const visits = visitsOf(decision.gestures).map((spot) => ({ ...spot, at: onTable(spot.inGrid) }));
  for (const { to, key } of visits) {
    if (to) onTable(to);
    if (key) onTable(placeOfKey(key, keys), 'The keypad');
  }
  return decision.anyOrder ? shortRoute([geometry.look.xMm, geometry.look.yMm], visits) : visits;
}

export function touchesFor(spot: Spot, keys: Scene['keys'], deeperMm = 0): Touch[] {
  const { inGrid: at, taps, isLong, to, key } = spot;
  const touch = { at, purpose: tapName(spot), taps, isLong, to, deeperMm };
  return key ? [touch, { at: placeOfKey(key, keys), purpose: `press ${key}`, deeperMm }] : [touch];
}
