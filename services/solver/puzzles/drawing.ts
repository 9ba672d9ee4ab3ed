// Puzzles as grids of short texts, for a terminal.
import type { PuzzleName } from '../../../contracts/names.ts';
import { symbolOf } from '../../../contracts/puzzles/digits.ts';
import { latticeIndex, latticeOf, LINE } from '../../../contracts/puzzles/edges.ts';
import * as fifteen from '../../../contracts/puzzles/fifteen.ts';
import * as galaxies from '../../../contracts/puzzles/galaxies.ts';
import { cellsOf, centreOf, EMPTY, rowsOf } from '../../../contracts/puzzles/grid.ts';
import * as keen from '../../../contracts/puzzles/keen.ts';
import * as lightup from '../../../contracts/puzzles/lightup.ts';
import * as loopy from '../../../contracts/puzzles/loopy.ts';
import * as pearl from '../../../contracts/puzzles/pearl.ts';
import * as range from '../../../contracts/puzzles/range.ts';
import * as solo from '../../../contracts/puzzles/solo.ts';
import * as tents from '../../../contracts/puzzles/tents.ts';
import * as unruly from '../../../contracts/puzzles/unruly.ts';
import type { GridSize, Puzzle } from '../../../contracts/scene.ts';

type Clues = GridSize & { clues: (string | number | null)[] };
type Drawing = (id: string, entered?: string[]) => string[][];

function inCells({ clues, ...size }: Clues, entered?: string[]): string[][] {
  return rowsOf(size).map((row, y) =>
    row.map((cell, x) => {
      const mark = entered?.[y]?.[x] ?? EMPTY;
      return mark === EMPTY ? String(clues[cell] ?? EMPTY) : mark;
    }),
  );
}

/** `strokes` are how a line looks on a level edge, and on an upright one. */
function onLattice(size: GridSize, clues: Map<number, string>, strokes: string, entered?: string[]): string[][] {
  return rowsOf(latticeOf(size)).map((row, y) =>
    row.map((index, x) => {
      const mark = entered?.[y]?.[x] ?? EMPTY;
      if (mark !== EMPTY) return mark === LINE ? strokes[y % 2]! : mark;
      return clues.get(index) ?? (x % 2 === 0 && y % 2 === 0 ? EMPTY : ' ');
    }),
  );
}

function betweenEdges(puzzle: Clues, strokes: string, entered?: string[]): string[][] {
  const clues = puzzle.clues.map(
    (clue, cell) => [latticeIndex(puzzle, centreOf(puzzle, cell)), `${clue ?? ' '}`] as const,
  );
  return onLattice(puzzle, new Map(clues), strokes, entered);
}

const DRAWINGS: Record<PuzzleName, Drawing> = {
  lightup: (id, entered) => inCells(lightup.parseId(id), entered),
  range: (id, entered) => inCells(range.parseId(id), entered),
  loopy: (id, entered) => betweenEdges(loopy.parseId(id), '-|', entered),
  pearl: (id, entered) => betweenEdges(pearl.parseId(id), '|-', entered),
  unruly(id, entered) {
    const { givens, ...size } = unruly.parseId(id);
    return inCells({ ...size, clues: givens }, entered);
  },
  fifteen(id, entered) {
    const { tiles, ...size } = fifteen.parseId(id);
    const clues = tiles.map((tile) => (tile === fifteen.GAP ? null : tile));
    return entered?.map((row) => row.trim().split(/ +/)) ?? inCells({ ...size, clues });
  },
  galaxies(id, entered) {
    const { dots, ...size } = galaxies.parseId(id);
    return onLattice(size, new Map(dots.map(({ x, y }) => [latticeIndex(size, [x, y]), 'O'])), '-|', entered);
  },
  keen(id, entered) {
    const { cages, ...size } = keen.parseId(id);
    const labels = new Map(cages.map(({ cells, target, operator }) => [cells[0], `${target}${operator}`]));
    return inCells({ ...size, clues: cellsOf(size).map((cell) => labels.get(cell) ?? null) }, entered);
  },
  solo(id, entered) {
    const { clues, ...size } = solo.parseId(id);
    return inCells({ ...size, clues: clues.map((clue) => clue && symbolOf(clue)) }, entered);
  },
  tents(id, entered) {
    const { trees, rowCounts, columnCounts, ...size } = tents.parseId(id);
    const rows = inCells({ ...size, clues: trees.map((isTree) => (isTree ? 'T' : null)) }, entered);
    return [...rows.map((row, y) => [...row, String(rowCounts[y])]), columnCounts.map(String)];
  },
};

/** The clues, and over them a solution or a player's marks. */
export const drawPuzzle = ({ game, id }: Puzzle, entered?: string[]): string[][] => DRAWINGS[game](id, entered);
