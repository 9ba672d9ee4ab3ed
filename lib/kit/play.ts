import { mapQuad, type Quad, rectangle } from '../../contracts/messages/geometry.ts';
import type { PlayArea } from '../../contracts/rig/rig.ts';

export type { Play } from '../table/play.ts';
export type { Grip, Picture, Reader, Seen, Stroke, Surface, Table, Touch } from '../table/table.ts';

/** The corners, from the back left, of a rectangle in the middle of the table's area. */
export const inMiddleOf = ({ xMm, yMm }: PlayArea, widthMm: number, depthMm = widthMm): Quad =>
  mapQuad(rectangle(widthMm, -depthMm, -widthMm / 2, depthMm / 2), ([x, y]) => [
    x + (xMm[0] + xMm[1]) / 2,
    y + (yMm[0] + yMm[1]) / 2,
  ]);
