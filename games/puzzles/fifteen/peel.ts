import { cellsOf, columnsOf, neighboursOf, rowsOf } from '../kit/index.ts';
import { stepsBetween } from './board.ts';
import { type Fifteen, GAP } from './rules.ts';

/** Bringing a tile one cell nearer takes the gap up to five steps. */
const STEPS_PER_CELL = 6;

/** Taps, and the smaller puzzle that they leave in the bottom right corner. */
export interface Peeled {
  taps: number[];
  rest: Fifteen;
}

/** As a person would: finishes the top row or the left column, tile by tile, until at most `cellsLeft` remain. */
export function peel(puzzle: Fifteen, cellsLeft: number, checkTime: () => void): Peeled {
  const tiles = [...puzzle.tiles];
  const neighbours = cellsOf(puzzle).map((cell) => neighboursOf(puzzle, cell));
  const finished = new Set<number>();
  const taps: number[] = [];

  const fill = (homes: number[]) => {
    checkTime();
    const start = [GAP, ...homes.map((home) => home + 1)].map((tile) => tiles.indexOf(tile));
    let gap = start[0]!;
    for (const cell of gapPath(puzzle, start, homes, (from) => neighbours[from]!.filter((to) => !finished.has(to)))) {
      [tiles[gap], tiles[cell], gap] = [tiles[cell]!, GAP, cell];
      taps.push(cell);
    }
  };

  const [rows, columns] = [rowsOf(puzzle), columnsOf(puzzle)];
  while (rows.length * columns.length > Math.max(cellsLeft, 4)) {
    const line = (rows.length >= columns.length ? rows : columns).shift()!.filter((cell) => !finished.has(cell));
    // The last tile of a line cannot get in without moving the one before it.
    for (const homes of [...line.slice(0, -2).map((home) => [home]), line.slice(-2)]) {
      if (homes.length === 2) fill([homes[0]!]);
      fill(homes);
      for (const home of homes) finished.add(home);
    }
  }
  const open = cellsOf(puzzle).filter((cell) => !finished.has(cell));
  if (cellsLeft < 4) fill(open.slice(0, -1));
  const rest = open.map((cell) => open.indexOf(tiles[cell]! - 1) + 1);
  return { taps, rest: { width: columns.length, height: rows.length, tiles: rest } };
}

interface Node {
  /** The gap's cell, then those of the tiles that matter. */
  cells: number[];
  steps: number;
  parent?: Node;
}

/** Best-first search for the gap's way that brings some tiles home; the others are all alike. */
function gapPath(puzzle: Fifteen, start: number[], homes: number[], movesFrom: (cell: number) => number[]): number[] {
  const byEstimate: Node[][] = [];
  const visited = new Set<number>();
  let lowest = Infinity;
  const distanceOf = (cells: number[]) =>
    homes.reduce((sum, home, at) => sum + stepsBetween(puzzle, cells[at + 1]!, home), 0);
  const offer = (node: Node) => {
    const { cells, steps } = node;
    const key = cells.reduce((sum, cell) => sum * puzzle.tiles.length + cell);
    if (visited.has(key)) return;
    visited.add(key);
    const estimate = steps + STEPS_PER_CELL * distanceOf(cells) + 2 * stepsBetween(puzzle, cells[0]!, cells.at(-1)!);
    (byEstimate[estimate] ??= []).push(node);
    lowest = Math.min(lowest, estimate);
  };

  for (offer({ cells: start, steps: 0 }); lowest < byEstimate.length;) {
    const node = byEstimate[lowest]?.pop();
    if (!node) {
      lowest++;
    } else if (distanceOf(node.cells) > 0) {
      const gap = node.cells[0]!;
      for (const next of movesFrom(gap)) {
        const cells = node.cells.map((cell) => (cell === gap ? next : cell === next ? gap : cell));
        offer({ cells, steps: node.steps + 1, parent: node });
      }
    } else {
      const path: number[] = [];
      for (let at = node; at.parent; at = at.parent) path.push(at.cells[0]!);
      return path.reverse();
    }
  }
  throw new Error('A solvable position has a way home for every tile.');
}
