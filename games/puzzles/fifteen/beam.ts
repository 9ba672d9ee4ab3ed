import { cellsOf, columnsOf, rowsOf } from '../rules/grid.ts';
import { slide } from './board.ts';
import { type Fifteen, GAP } from './rules.ts';

/** On a larger board, so much weight on neighbours leaves the search content with tidy blocks in the wrong place. */
const neighbourWeightFor = (cells: number) => (cells <= 20 ? 2 : 1);

/** The positions after some number of taps. */
interface Layer {
  parents: Int32Array;
  taps: Uint8Array;
}

/**
 * Beam search: after each tap only the `breadth` tidiest positions are kept. Gives the taps of a solution that is
 * shorter than `toBeat`, if it meets one. For up to 127 cells.
 */
export function beamSearch(puzzle: Fifteen, breadth: number, toBeat: number, checkTime: () => void) {
  const { width, height } = puzzle;
  const count = width * height;
  const disorderOf = disorderMeasure(puzzle);
  const [rows, columns] = [rowsOf(puzzle), columnsOf(puzzle)];
  const [inRow, inColumn] = [
    cellsOf(puzzle).map((gap) => rows[Math.floor(gap / width)]!.filter((cell) => cell !== gap)),
    cellsOf(puzzle).map((gap) => columns[gap % width]!.filter((cell) => cell !== gap)),
  ];
  const room = breadth * Math.max(width, height) + width + height;
  const [boards, children] = [new Uint8Array(breadth * count), new Uint8Array(room * count)];
  const [parents, taps, disorders] = [new Int32Array(room), new Uint8Array(room), new Uint16Array(room)];
  // Positions already met, by their hash. A slot may be overwritten, which only costs a repeat.
  const met = new Int32Array(2 ** Math.ceil(Math.log2(room * 32)));
  const board = new Uint8Array(count);

  boards.set(puzzle.tiles);
  const layers: Layer[] = [{ parents: new Int32Array(1), taps: Uint8Array.of(puzzle.tiles.indexOf(GAP)) }];
  while (layers.length < toBeat) {
    checkTime();
    const [layer, previous] = [layers.at(-1)!, layers.at(-2)];
    let born = 0;
    for (let parent = 0; parent < layer.taps.length; parent++) {
      const gap = layer.taps[parent]!;
      // Two taps along one line are never needed.
      const wasInRow = previous && Math.abs(previous.taps[layer.parents[parent]!]! - gap) < width;
      for (const tap of !previous ? [...inRow[gap]!, ...inColumn[gap]!] : wasInRow ? inColumn[gap]! : inRow[gap]!) {
        for (let cell = 0; cell < count; cell++) board[cell] = boards[parent * count + cell]!;
        slide(board, width, gap, tap);
        const hash = hashOf(board);
        if (met[hash & (met.length - 1)] === hash) continue;
        met[hash & (met.length - 1)] = hash;
        const disorder = disorderOf(board);
        if (disorder === 0) return [...tapsTo(layers, parent), tap];
        for (let cell = 0; cell < count; cell++) children[born * count + cell] = board[cell]!;
        parents[born] = parent;
        taps[born] = tap;
        disorders[born++] = disorder;
      }
    }
    const kept = lowest(disorders.subarray(0, born), breadth);
    kept.forEach((child, at) => {
      for (let cell = 0; cell < count; cell++) boards[at * count + cell] = children[child * count + cell]!;
    });
    layers.push({
      parents: kept.map((child) => parents[child]!),
      taps: new Uint8Array(kept.map((child) => taps[child]!)),
    });
  }
  return undefined;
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

function hashOf(board: Uint8Array): number {
  let hash = 1;
  for (let cell = 0; cell < board.length; cell++) hash = Math.imul(hash ^ (hash >>> 15) ^ board[cell]!, 0x9e37_79b1);
  return hash ^ (hash >>> 16);
}

/** The indices of the `most` lowest values, by counting instead of sorting. */
function lowest(values: Uint16Array, most: number): Int32Array {
  const counts = new Int32Array(values.reduce((highest, value) => Math.max(highest, value), 0) + 1);
  for (const value of values) counts[value]!++;
  const kept = new Int32Array(Math.min(most, values.length));
  let [cut, atCut] = [0, kept.length];
  while (atCut > counts[cut]!) atCut -= counts[cut++]!;
  for (let index = 0, at = 0; at < kept.length; index++) {
    if (values[index]! < cut || (values[index] === cut && atCut-- > 0)) kept[at++] = index;
  }
  return kept;
}

function tapsTo(layers: Layer[], last: number): number[] {
  const taps: number[] = [];
  for (let depth = layers.length - 1, at = last; depth > 0; at = layers[depth--]!.parents[at]!) {
    taps.push(layers[depth]!.taps[at]!);
  }
  return taps.reverse();
}
