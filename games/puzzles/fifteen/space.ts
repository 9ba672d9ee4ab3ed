import { cellsOf, columnsOf, rowsOf } from '../kit/index.ts';
import type { Space } from '../think/search/beam.ts';
import { slide } from './board.ts';
import { type Fifteen, GAP } from './rules.ts';

/** On a larger board, so much weight on neighbours leaves the search content with tidy blocks in the wrong place. */
const neighbourWeightFor = (cells: number) => (cells <= 20 ? 2 : 1);

/** A move is the cell that is tapped, and `ALONG_ROW` more if it lies in the gap's row. For up to 127 cells. */
export const ALONG_ROW = 128;

export function spaceOf(puzzle: Fifteen): Space {
  const { width } = puzzle;
  const [rows, columns] = [rowsOf(puzzle), columnsOf(puzzle)];
  const others = (line: number[], gap: number) => line.filter((cell) => cell !== gap);
  const inRow = cellsOf(puzzle).map((gap) => others(rows[Math.floor(gap / width)]!, gap).map((to) => to + ALONG_ROW));
  const inColumn = cellsOf(puzzle).map((gap) => others(columns[gap % width]!, gap));
  const firstGap = puzzle.tiles.indexOf(GAP);
  return {
    start: Uint8Array.from(puzzle.tiles),
    // Two taps along one line are never needed.
    moves(_, last) {
      if (last === undefined) return [...inRow[firstGap]!, ...inColumn[firstGap]!];
      return last >= ALONG_ROW ? inColumn[last - ALONG_ROW]! : inRow[last]!;
    },
    play(board, move) {
      let gap = 0;
      while (board[gap] !== GAP) gap++;
      slide(board, width, gap, move % ALONG_ROW);
    },
    distance: disorderMeasure(puzzle),
  };
}

/** How far tiles are from home, and from the tiles that belong next to them: neighbours travel together in one tap. */
function disorderMeasure({ width, height }: Fifteen): (board: Uint8Array) => number {
  const count = width * height;
  const cells = Array.from({ length: count }, (_, cell) => cell);
  const [columnOf, rowOf] = [
    Int8Array.from(cells, (cell) => cell % width),
    Int8Array.from(cells, (cell) => cell / width),
  ];
  // By home: how far its tile is off.
  const [offX, offY] = [new Int8Array(count), new Int8Array(count)];
  return (board) => {
    for (let cell = 0; cell < count; cell++) {
      const home = board[cell]! - 1;
      if (home < 0) continue;
      offX[home] = columnOf[cell]! - columnOf[home]!;
      offY[home] = rowOf[cell]! - rowOf[home]!;
    }
    let fromHome = 0;
    let fromNeighbours = 0;
    for (let home = 0; home < count - 1; home++) {
      const x = offX[home]!;
      const y = offY[home]!;
      fromHome += Math.abs(x) + Math.abs(y);
      if (columnOf[home]! > 0) fromNeighbours += Math.abs(x - offX[home - 1]!) + Math.abs(y - offY[home - 1]!);
      if (home >= width) fromNeighbours += Math.abs(x - offX[home - width]!) + Math.abs(y - offY[home - width]!);
    }
    return fromHome + neighbourWeightFor(count) * fromNeighbours;
  };
}
