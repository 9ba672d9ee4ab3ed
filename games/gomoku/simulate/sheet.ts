import { type Point, radians, rotate } from '../../../contracts/messages/geometry.ts';
import type { Random } from '../../../lib/geometry/random.ts';
import { minus, plus } from '../../../lib/geometry/vectors.ts';
import type { Point as BoardPoint } from '../rules/board.ts';
import { type Layout, offsetOf } from '../rules/layout.ts';

/** The printed board, as it really lies. */
export interface Sheet extends Layout {
  angle: number;
}

export const inAnyDirection = (lengthMm: number, random: Random): Point =>
  rotate([lengthMm, 0], random.between(0, 2 * Math.PI));

/** With care, but not exactly. */
export const laySheet = (layout: Layout, random: Random): Sheet => ({
  ...layout,
  centre: plus(layout.centre, [random.between(-1.5, 1.5), random.between(-2, 0)]),
  angle: radians(random.between(0.4, 1.4) * (random.next() < 0.5 ? -1 : 1)),
});

export const onSheet = ({ centre, angle }: Sheet, offset: Point): Point => plus(centre, rotate(offset, angle));

export const placeOf = (sheet: Sheet, point: BoardPoint): Point => onSheet(sheet, offsetOf(sheet, point));

/** Undefined beside the board. */
export function nearestPoint({ centre, angle, size, pitchMm }: Sheet, at: Point): BoardPoint | undefined {
  const [column, row] = rotate(minus(at, centre), -angle).map((mm) => Math.floor(mm / pitchMm + size / 2)) as Point;
  return Math.min(column, row) >= 0 && Math.max(column, row) < size ? { column, row } : undefined;
}
