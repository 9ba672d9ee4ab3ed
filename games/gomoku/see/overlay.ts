import sharp, { type Sharp } from 'sharp';
import { fitHomography, mapQuad, rectangle } from '../../../contracts/messages/geometry.ts';
import { decodePicture } from '../../../lib/imaging/picture.ts';
import { SURE } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import type { BoardAdvice, BoardScene } from '../schemas/scene.ts';

const GREEN = '#19c37d';
const RED = '#e5484d';
/** Of the expected play; more would bury the board. */
const MAX_MOVES_DRAWN = 7;

const ring = (radius: number, colour: string, width: number) =>
  `<circle r="${radius}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

/** What was read on each stone: a dot of the other colour, so that a misreading stands out. */
const DOTS: Record<string, string> = { X: '<circle r="0.1" fill="white"/>', O: '<circle r="0.1" fill="black"/>' };
const DOUBT = ring(0.4, 'orange', 0.08);
const FOUL = `<path d="M-.25-.25 .25.25M-.25.25 .25-.25" stroke="${RED}" stroke-width="0.12"/>`;
const MOVE = `${ring(0.46, 'white', 0.22)}${ring(0.46, GREEN, 0.14)}<circle r="0.16" fill="${GREEN}"/>`;

/** Drawn large and scaled down, since fonts are poor at sizes below 1. */
const laterMove = (number: number) =>
  `<circle r="0.3" fill="${number % 2 === 1 ? GREEN : '#555'}" opacity="0.85"/>
  <text transform="scale(0.02)" y="8" font-size="22" font-family="sans-serif" text-anchor="middle" fill="white">${number}</text>`;

/** The picture, no longer than `maxSidePx`, with the stones as they were read, the move, and the play expected after it. */
export async function overlayBoard(
  bytes: Buffer,
  { size, rows, confidences, corners: original }: BoardScene,
  { move, line = [], forbidden = [] }: BoardAdvice,
  maxSidePx: number,
): Promise<Sharp> {
  const { scale, width, height, rgb } = await decodePicture(bytes, maxSidePx);
  const corners = mapQuad(original, ([x, y]) => [x * scale, y * scale]);
  const toPicture = fitHomography(rectangle(size - 1, size - 1), corners);
  const drawAt = (x: number, y: number, drawing: string) => {
    const centre = toPicture([x, y]);
    const axes = [toPicture([x + 1, y]), toPicture([x, y + 1])].flatMap(([u, v]) => [u - centre[0], v - centre[1]]);
    return drawing && `<g transform="matrix(${[...axes, ...centre].join()})">${drawing}</g>`;
  };
  const drawOn = (name: string, drawing: string) => {
    const { column, row } = parsePoint(name);
    return drawAt(column, size - 1 - row, drawing);
  };

  const drawings = [
    ...rows.flatMap((marks, y) =>
      [...marks].map((mark, x) => drawAt(x, y, (DOTS[mark] ?? '') + ((confidences[y]?.[x] ?? 1) < SURE ? DOUBT : ''))),
    ),
    ...forbidden.map((name) => drawOn(name, FOUL)),
    ...line.slice(1, MAX_MOVES_DRAWN).map((name, index) => drawOn(name, laterMove(index + 2))),
    move ? drawOn(move, MOVE) : '',
  ];
  const stroke = Math.max(1.5, Math.max(width, height) / 600);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <polygon points="${corners.join(' ')}" fill="none" stroke="${GREEN}" stroke-width="${stroke}"/>${drawings.join('')}
  </svg>`;
  return sharp(rgb, { raw: { width, height, channels: 3 } }).composite([{ input: Buffer.from(svg) }]);
}
