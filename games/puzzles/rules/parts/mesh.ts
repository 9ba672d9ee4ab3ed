// Polygons that meet edge to edge, for the puzzles that have no square grid.
import type { Point } from '../../../../contracts/messages/geometry.ts';
import { sidesRound } from '../../../../lib/geometry/polygons.ts';

export interface MeshEdge {
  ends: [Point, Point];
  /** The two cells that it parts, or the one that it bounds. */
  cells: number[];
}

export interface Mesh {
  /** The corners of each. */
  cells: Point[][];
  /** As they are first met, going round each cell in turn. */
  edges: MeshEdge[];
}

/** Corners that are shared must be exactly equal. */
export function meshOf(cells: Point[][]): Mesh {
  const edges = new Map<string, MeshEdge>();
  cells.forEach((corners, cell) => {
    for (const ends of sidesRound(corners)) {
      const key = ends.map(String).sort().join(' ');
      if (!edges.get(key)?.cells.push(cell)) edges.set(key, { ends, cells: [cell] });
    }
  });
  return { cells, edges: [...edges.values()] };
}

/** For a terminal: each text at its place, with so many characters to a unit across and down. Later ones lie on top. */
export function plotted(texts: [at: Point, text: string][], [across, down]: Point): string[][] {
  const rows: string[][] = [];
  for (const [[x, y], text] of texts) (rows[Math.round(y * down)] ??= [])[Math.round(x * across)] = text;
  return Array.from(rows, (row = []) => Array.from(row, (text = ' ') => text));
}
