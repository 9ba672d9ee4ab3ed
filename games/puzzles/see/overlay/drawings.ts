import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { Placed } from '../../../../lib/imaging/overlay.ts';
import { LINE } from '../../rules/edges.ts';
import { EMPTY } from '../../rules/grid.ts';
import { BLACK } from '../../rules/parts/shades.ts';
import { labelsIn } from '../../rules/parts/tile-moves.ts';

const ANSWER = '#0a6cff';

export const disc = (fill = ANSWER, stroke = '#fff'): string =>
  `<circle r="0.3" fill="${fill}" stroke="${stroke}" stroke-width="0.04"/>`;

export const frame = (width: number, height: number): string =>
  `<rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" rx="0.15" fill="none" stroke="${ANSWER}" stroke-width="0.08"/>`;

export const shape = (path: string): string => `<path d="${path}" fill="${ANSWER}" stroke="#fff" stroke-width="0.04"/>`;

/** A line from the drawing's place, as far as `way`. */
export const stroke = (way: Point, width: number): string =>
  `<path d="M0 0l${way.join(' ')}" stroke="${ANSWER}" stroke-width="${width}" stroke-linecap="round"/>`;

/** Drawn large and scaled down, since renderers round small font sizes. */
export const text = (value: string, size = 0.6, [x, y]: Point = [0, 0]): string =>
  `<text transform="translate(${x} ${y}) scale(${size / 100})" y="36" font-size="100" font-family="sans-serif"
    font-weight="bold" text-anchor="middle" fill="${ANSWER}">${value.replace(/[^\w]/g, '?')}</text>`;

/** `draw` is asked about each cell that the solution fills. */
export const inCells = (rows: (string | string[])[], draw: (value: string, index: number) => string): Placed[] =>
  rows.flatMap((row, y) =>
    [...row].flatMap((value, x): Placed[] =>
      value === EMPTY ? [] : [{ at: [x + 0.5, y + 0.5], svg: draw(value, y * row.length + x) }],
    ),
  );

export const onEdges = (lattice: string[], way: 'along' | 'across'): Placed[] =>
  lattice.flatMap((row, y) =>
    [...row].flatMap((value, x): Placed[] => {
      const path = (y % 2 === 0) === (way === 'along') ? 'M-0.5 0h1' : 'M0 -0.5v1';
      const svg = `<path d="${path}" stroke="${ANSWER}" stroke-width="0.13" stroke-linecap="round"/>`;
      return value === LINE ? [{ at: [x / 2, y / 2], svg }] : [];
    }),
  );

/** A number shows through. */
export const drawBlacks = (solution: string[]): Placed[] =>
  inCells(solution, (shade) =>
    shade === BLACK ? `<path d="M-0.42 -0.42h0.84v0.84h-0.84z" fill="${ANSWER}" fill-opacity="0.55"/>` : '',
  );

/** The tile that ends up in each cell, in its corner. */
export const drawTiles = (solution: string[]): Placed[] =>
  inCells(labelsIn(solution), (tile) => (Number(tile) ? text(tile, 0.26, [0.24, 0.28]) : ''));

/** What a player is to write, in the cells that have no clue. */
export const drawEntries =
  (parseId: (id: string) => { clues: unknown[] }, size?: number) =>
  (solution: string[], id: string): Placed[] => {
    const { clues } = parseId(id);
    return inCells(solution, (entry, cell) => (clues[cell] === null ? text(entry, size) : ''));
  };
