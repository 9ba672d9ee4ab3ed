// Puzzles as grids of short texts, for a terminal.
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import * as fifteen from '../../fifteen/rules.ts';
import * as galaxies from '../../galaxies/rules.ts';
import * as keen from '../../keen/rules.ts';
import * as lightup from '../../lightup/rules.ts';
import * as loopy from '../../loopy/rules.ts';
import * as pearl from '../../pearl/rules.ts';
import * as range from '../../range/rules.ts';
import { symbolOf } from '../../rules/digits.ts';
import { latticeIndex, latticeOf, LINE } from '../../rules/edges.ts';
import { cellsOf, centreOf, EMPTY, rowsOf } from '../../rules/grid.ts';
import type { PuzzleName } from '../../schemas/names.ts';
import type { Puzzle } from '../../schemas/scene.ts';
import * as solo from '../../solo/rules.ts';
import * as tents from '../../tents/rules.ts';
import * as unruly from '../../unruly/rules.ts';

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
