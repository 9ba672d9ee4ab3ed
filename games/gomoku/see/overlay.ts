import type { Sharp } from 'sharp';
import { GREEN, overlayGrid, type Placed } from '../../../lib/imaging/overlay.ts';
import { SURE } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import type { BoardAdvice, BoardScene } from '../schemas/scene.ts';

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
export function overlayBoard(
  bytes: Buffer,
  { size, rows, confidences, corners }: BoardScene,
  { move, line = [], forbidden = [] }: BoardAdvice,
  maxSidePx?: number,
): Promise<Sharp> {
  const on = (name: string, svg: string): Placed => {
    const { column, row } = parsePoint(name);
    return { at: [column, size - 1 - row], svg };
  };
  const drawings = [
    ...rows.flatMap((marks, y) =>
      [...marks].map((mark, x): Placed => ({
        at: [x, y],
        svg: (DOTS[mark] ?? '') + ((confidences[y]?.[x] ?? 1) < SURE ? DOUBT : ''),
      })),
    ),
    ...forbidden.map((name) => on(name, FOUL)),
    ...line.slice(1, MAX_MOVES_DRAWN).map((name, index) => on(name, laterMove(index + 2))),
    ...(move ? [on(move, MOVE)] : []),
  ];
  return overlayGrid(bytes, { corners, width: size - 1, height: size - 1 }, drawings, maxSidePx);
}
