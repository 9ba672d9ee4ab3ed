import type { Sharp } from 'sharp';
import { fitHomography, mapQuad, type Point, type Quad, rectangle } from '../../contracts/messages/geometry.ts';
import { decodePicture } from './picture.ts';
import { OVERLAY_SIDE_PX } from './see.ts';
import { over } from './stages/drawing.ts';

export const GREEN = '#19c37d';

/** SVG in the grid's units, with its origin `at` a place of the grid. */
export interface Placed {
  at: Point;
  svg: string;
}

/** The picture, no longer than `maxSidePx`, with a grid of `width` by `height` units outlined, and drawings on it. */
export async function overlayGrid(
  bytes: Buffer,
  grid: { corners: Quad; width: number; height: number },
  drawings: Placed[],
  maxSidePx = OVERLAY_SIDE_PX,
): Promise<Sharp> {
  const picture = await decodePicture(bytes, maxSidePx);
  const corners = mapQuad(grid.corners, ([x, y]) => [x * picture.scale, y * picture.scale]);
  const toPicture = fitHomography(rectangle(grid.width, grid.height), corners);
  const placed = drawings.map(({ at: [x, y], svg }) => {
    // SVG has no perspective, but within one cell a shear is as good.
    const centre = toPicture([x, y]);
    const axes = [toPicture([x + 1, y]), toPicture([x, y + 1])].flatMap(([u, v]) => [u - centre[0], v - centre[1]]);
    return svg && `<g transform="matrix(${[...axes, ...centre].join()})">${svg}</g>`;
  });
  const stroke = Math.max(2, Math.max(picture.width, picture.height) / 500);
  const outline = `<polygon points="${corners.join(' ')}" fill="none" stroke="${GREEN}" stroke-width="${stroke}"/>`;
  return over(picture, outline + placed.join(''));
}
