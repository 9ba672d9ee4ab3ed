import { distance, type Point, rotate } from '../../../contracts/messages/geometry.ts';

/** More room than this is not worth leaving the point for. */
const AMPLE_GAP_MM = 1.2;
/** In pitches; a stone further out looks misplaced. */
const LEEWAYS = [0.04, 0.08, 0.12, 0.16, 0.2];
const BEARINGS = 16;

export interface Room {
  at: Point;
  /** Between the stone's rim and the nearest neighbour's; negative if they would overlap. */
  gapMm: number;
}

/** The place nearest to a point at which a stone keeps clear of its neighbours, or else the roomiest one. */
export function roomAt(point: Point, neighbours: Point[], diameterMm: number, pitchMm: number): Room {
  const places = LEEWAYS.flatMap((leeway) =>
    Array.from({ length: BEARINGS }, (_, bearing): Point => {
      const [dx, dy] = rotate([leeway * pitchMm, 0], (2 * Math.PI * bearing) / BEARINGS);
      return [point[0] + dx, point[1] + dy];
    }),
  );
  const rooms = [point, ...places].map((at) => ({
    at,
    gapMm: Math.min(...neighbours.map((neighbour) => distance(at, neighbour))) - diameterMm,
  }));
  return rooms.find(({ gapMm }) => gapMm >= AMPLE_GAP_MM) ?? rooms.reduce((a, b) => (b.gapMm > a.gapMm + 0.05 ? b : a));
}
