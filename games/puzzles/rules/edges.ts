// Some puzzles are played on the edges of cells. Their marks and solutions are rows over a lattice of
// half cells, 2 * width + 1 across and 2 * height + 1 down, in which column i of row j is the point (i / 2, j / 2).
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { cellAt, EMPTY, parseMarks, toRows } from './grid.ts';

/** Along the edge or, in some puzzles, across it from centre to centre. */
export const LINE = '#';
/** A player's note that no line goes here. */
export const NO_LINE = 'x';
export const EDGE_MARKS = [EMPTY, LINE, NO_LINE] as const;
export type EdgeMark = (typeof EDGE_MARKS)[number];

export interface Edge {
  /** In grid units. */
  middle: Point;
  ends: [Point, Point];
  /** The two cells that it parts, or the one that it bounds. */
  cells: number[];
}

export const latticeOf = ({ width, height }: GridSize): GridSize => ({ width: 2 * width + 1, height: 2 * height + 1 });

export const latticeIndex = ({ width }: GridSize, [x, y]: Point): number => 2 * y * (2 * width + 1) + 2 * x;

/** Every edge, the border's too, in the reading order of their middles. */
export function edgesOf(size: GridSize): Edge[] {
  const edges: Edge[] = [];
  for (let y = 0; y <= size.height; y += 0.5) {
    const [along, across] = Number.isInteger(y) ? [0.5, 0] : [0, 0.5];
    for (let x = along; x <= size.width; x++) {
      const beside = [cellAt(size, [x - across, y - along]), cellAt(size, [x + across, y + along])];
      const ends: Edge['ends'] = [
        [x - along, y - across],
        [x + along, y + across],
      ];
      edges.push({ middle: [x, y], ends, cells: beside.filter((cell) => cell !== undefined) });
    }
  }
  return edges;
}

export const innerEdgesOf = (size: GridSize): Edge[] => edgesOf(size).filter(({ cells }) => cells.length === 2);

/** The mark on each of `edges`. */
export function parseEdgeMarks(rows: readonly string[] | undefined, size: GridSize, edges: Edge[]): EdgeMark[] {
  const lattice = parseMarks(rows, latticeOf(size), EDGE_MARKS);
  return edges.map(({ middle }) => lattice[latticeIndex(size, middle)]!);
}

export function printEdgeMarks(marks: readonly EdgeMark[], size: GridSize, edges: Edge[]): string[] {
  const { width, height } = latticeOf(size);
  const lattice = Array<EdgeMark>(width * height).fill(EMPTY);
  edges.forEach(({ middle }, at) => (lattice[latticeIndex(size, middle)] = marks[at]!));
  return toRows(lattice, width);
}
