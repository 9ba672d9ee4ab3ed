import { type Mapping, type Point, rounded } from '../../../contracts/geometry.ts';
import type { RigGeometry } from '../../../contracts/rig.ts';
import { type Decision, type Gesture, isPress, pointOf } from '../../../contracts/scene.ts';
import { shortRoute } from '../route.ts';
import { requireReach } from '../table-mapping.ts';

/** Taps that follow each other on one spot. */
export interface Visit {
  inGrid: Point;
  at: Point;
  taps: number;
}

export const cellName = ([x, y]: Point): string => `row ${Math.floor(y) + 1}, column ${Math.floor(x) + 1}`;

export const tapName = ({ inGrid, taps }: Visit): string =>
  `tap ${cellName(inGrid)}${taps > 1 ? ` (${taps} taps)` : ''}`;

export function visitsOf(gestures: Gesture[]): Omit<Visit, 'at'>[] {
  const visits: Omit<Visit, 'at'>[] = [];
  for (const inGrid of gestures.filter(isPress).map(pointOf)) {
    const previous = visits.at(-1);
    if (previous?.inGrid[0] === inGrid[0] && previous.inGrid[1] === inGrid[1]) previous.taps++;
    else visits.push({ inGrid, taps: 1 });
  }
  return visits;
}

/** Fails before the first tap if any of them is out of reach. */
export function planTaps(decision: Decision, toTable: Mapping, geometry: RigGeometry): Visit[] {
  const visits = visitsOf(decision.gestures).map((visit) => {
    const at = toTable(visit.inGrid).map((mm) => rounded(mm, 2)) as Point;
    requireReach(at, geometry, 'Part of the puzzle');
    return { ...visit, at };
  });
  return decision.anyOrder ? shortRoute([geometry.look.xMm, geometry.look.yMm], visits) : visits;
}
