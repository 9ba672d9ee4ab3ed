import { Failure } from '../../../contracts/messages/failure.ts';
import { type Mapping, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Gesture } from '../../../contracts/rig/gesture.ts';
import type { Step } from '../../../contracts/rig/motion.ts';
import type { RigGeometry } from '../../../contracts/rig/rig.ts';
import { requireReach } from '../../../lib/camera-model/table-mapping.ts';
import { shortRoute } from '../../../lib/geometry/route.ts';
import { holdSteps } from '../../../lib/head/routines.ts';
import { cellName } from '../rules/grid.ts';
import { type Decision, pointOf, type Scene } from '../schemas/scene.ts';

/** Android takes 400 to 500 ms for a long press. */
const LONG_PRESS_MS = 800;

/** What is done on one spot of the grid: taps, of which the first may be a long press, and perhaps then a key. */
export interface Spot {
  inGrid: Point;
  taps: number;
  isLong?: boolean;
  key?: string;
  /** Where a drag ends, in a straight line. */
  to?: Point;
}

/** The same on the table, in millimetres. */
export interface Visit extends Spot {
  at: Point;
  keyAt?: Point;
  toAt?: Point;
}

export function placeName([x, y]: Point): string {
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

export const touchesOf = (spots: Spot[]): number => spots.reduce((sum, { taps, key }) => sum + taps + (key ? 1 : 0), 0);

export const isSameSpot = (one: Point, other: Point): boolean => one[0] === other[0] && one[1] === other[1];

/** Each straight leg of a drag is a drag of its own, so the tool is never left down between two motions. */
export function visitsOf(gestures: Gesture[]): Spot[] {
  const spots: Spot[] = [];
  for (const gesture of gestures) {
    const previous = spots.at(-1);
    if (gesture.type === 'key') previous!.key = gesture.key;
    else if (gesture.type === 'drag')
      spots.push(...gesture.path.slice(1).map((to, leg) => ({ inGrid: gesture.path[leg]!, taps: 1, to })));
    else if (gesture.type === 'long-press') spots.push({ inGrid: pointOf(gesture), taps: 1, isLong: true });
    else if (previous && !previous.to && isSameSpot(previous.inGrid, pointOf(gesture))) previous.taps++;
    else spots.push({ inGrid: pointOf(gesture), taps: 1 });
  }
  return spots;
}

export const isLastTouch = ([first, ...others]: Spot[]): boolean => first?.taps === 1 && others.length === 0;

/** Where the order is free, the touch that is kept for last is the highest, which a dialog is least likely to cover. */
export function allButLast(spots: Spot[], anyOrder: boolean): Spot[] {
  const last = anyOrder ? spots.reduce((best, spot) => (spot.inGrid[1] <= best.inGrid[1] ? spot : best)) : spots.at(-1);
  return spots.map((spot) => (spot === last ? { ...spot, taps: spot.taps - 1 } : spot)).filter(({ taps }) => taps > 0);
}

export function visitAt(spot: Spot, toTable: Mapping, geometry: RigGeometry, keys?: Scene['keys']): Visit {
  const onTable = (inGrid: Point, what: string) => {
    const at = toTable(inGrid).map((mm) => rounded(mm, 2)) as Point;
    requireReach(at, geometry, what);
    return at;
  };
  const visit = { ...spot, at: onTable(spot.inGrid, 'Part of the puzzle') };
  if (spot.to) return { ...visit, toAt: onTable(spot.to, 'Part of the puzzle') };
  if (!spot.key) return visit;
  const key = keys?.[spot.key];
  if (!key)
    throw new Failure('unsure', `The keypad's ${spot.key} is not seen; the whole keypad must be in the picture.`);
  return { ...visit, keyAt: onTable(key, 'The keypad') };
}

/** Fails before the first tap if any of them is out of reach. */
export function planTaps(decision: Decision, toTable: Mapping, geometry: RigGeometry, keys?: Scene['keys']): Visit[] {
  const visits = visitsOf(decision.gestures).map((spot) => visitAt(spot, toTable, geometry, keys));
  return decision.anyOrder ? shortRoute([geometry.look.xMm, geometry.look.yMm], visits) : visits;
}

export interface Touch {
  target: Point;
  purpose: string;
  then: Step[];
  taps: number;
}

/** Where the stylus goes for a visit, and what it does there. */
export function touchesFor(visit: Visit, geometry: RigGeometry, deeperMm = 0): Touch[] {
  const { at, taps, isLong, key, keyAt, toAt } = visit;
  const depth = deeperMm === 0 ? {} : { deeperMm };
  const tap: Step = { type: 'tap', ...depth };
  const drag = ([xMm, yMm]: Point): Step[] => [
    { type: 'press', ...depth },
    { type: 'slide', xMm, yMm },
    { type: 'move', zMm: geometry.tool.hoverZMm },
  ];
  const first = toAt ? drag(toAt) : isLong ? holdSteps(geometry, LONG_PRESS_MS) : [tap];
  const touches = [{ target: at, purpose: tapName(visit), then: [...first, ...Array<Step>(taps - 1).fill(tap)], taps }];
  return keyAt ? [...touches, { target: keyAt, purpose: `press ${key}`, then: [tap], taps: 1 }] : touches;
}
