import { mapQuad, type Quad, rectangle } from '../../contracts/messages/geometry.ts';
import { middleOf } from '../../contracts/rig/areas.ts';
import type { PlayArea } from '../../contracts/rig/rig.ts';
import { plus } from '../geometry/vectors.ts';

export type { Play } from '../table/play.ts';
export type { Grip, Picture, Reader, Seen, Stroke, Surface, Table, Touch } from '../table/table.ts';
export { type DuelTable, outcomeByForfeit, takeTurn } from '../tournaments/duel.ts';

/** The corners, from the back left, of a rectangle in the middle of the table's area. */
export const inMiddleOf = (area: PlayArea, widthMm: number, depthMm = widthMm): Quad =>
  mapQuad(rectangle(widthMm, -depthMm, -widthMm / 2, depthMm / 2), (corner) => plus(corner, middleOf(area)));
