import sharp, { type Sharp } from 'sharp';
import { fitHomography, mapQuad, rectangle } from '../../../contracts/messages/geometry.ts';
import { decodePicture } from '../../../lib/imaging/picture.ts';
import type { Decision, Scene } from '../schemas/scene.ts';
import { READERS } from './readers.ts';

/** The picture, no longer than `maxSidePx`, with the grid outlined and each answer drawn in its cell. */
export async function overlay(bytes: Buffer, scene: Scene, { solution }: Decision, maxSidePx: number): Promise<Sharp> {
  const { scale, width, height, rgb } = await decodePicture(bytes, maxSidePx);
  const corners = mapQuad(scene.corners, ([x, y]) => [x * scale, y * scale]);
  const toPicture = fitHomography(rectangle(scene.width, scene.height), corners);

  const drawings = READERS.require(scene.game, 'reader').drawAnswers(solution, scene.id);
  const answers = drawings.map(({ at: [x, y], svg: drawing }) => {
    // SVG has no perspective, but within one cell a shear is as good.
    const centre = toPicture([x, y]);
    const axes = [toPicture([x + 1, y]), toPicture([x, y + 1])].flatMap(([u, v]) => [u - centre[0], v - centre[1]]);
    return drawing && `<g transform="matrix(${[...axes, ...centre].join()})">${drawing}</g>`;
  });
  const stroke = Math.max(2, Math.max(width, height) / 400);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <polygon points="${corners.join(' ')}" fill="none" stroke="#19c37d" stroke-width="${stroke}"/>${answers.join('')}
  </svg>`;
  return sharp(rgb, { raw: { width, height, channels: 3 } }).composite([{ input: Buffer.from(svg) }]);
}
