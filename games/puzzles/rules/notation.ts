// What a puzzle's `rules` exports by default: how it is written as a game ID, and drawn in a terminal.
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Press } from '../schemas/scene.ts';
import { latticeIndex, latticeOf, LINE } from './edges.ts';
import { centreOf, EMPTY, rowsOf } from './grid.ts';
import { parseSteps } from './parts/steps.ts';
import type { MoveReader } from './saved-moves.ts';

export interface Notation<Parsed extends GridSize = GridSize> {
  /** Fails with `bad-input`, or with `unsupported` for a variant. */
  parseId(id: string): Parsed;
  /** As the app spells it. */
  printId(puzzle: Parsed): string;
  /** Rows of short texts: the clues, and over them a solution or a player's marks. */
  draw(puzzle: Parsed, entered?: string[]): string[][];
  /** The gestures in words, where the solution does not show the way to it. */
  spell?(puzzle: Parsed, presses: Press[]): string;
  /** With this, a saved game is solved from where its player left off. */
  readMove?: MoveReader<Parsed>;
  /** An unnamed ID that matches this is taken for this puzzle's before any other's. */
  claims?: RegExp;
  /** Whether so many texts parse that an unnamed ID must also have just one solution. */
  isLoose?: boolean;
  /** A small ID may have just one solution by another puzzle's rules too. Unnamed, it is then taken for this one's. */
  prevails?: boolean;
}

type Clued = GridSize & { clues: (string | number | null)[] };

export function inCells({ clues, ...size }: Clued, entered?: string[]): string[][] {
  return rowsOf(size).map((row, y) =>
    row.map((cell, x) => {
      const mark = entered?.[y]?.[x] ?? EMPTY;
      return mark === EMPTY ? String(clues[cell] ?? EMPTY) : mark;
    }),
  );
}

/** For a puzzle of moves: its clues, or the numbers of the moves that solve it. */
export const stepsOrCells = (size: GridSize, clues: Clued['clues'], entered?: string[]): string[][] =>
  parseSteps(entered) ?? inCells({ ...size, clues });

/** `strokes` are how a line looks on a level edge, and on an upright one. */
export function onLattice(size: GridSize, clues: Map<number, string>, strokes: string, entered?: string[]): string[][] {
  return rowsOf(latticeOf(size)).map((row, y) =>
    row.map((index, x) => {
      const mark = entered?.[y]?.[x] ?? EMPTY;
      if (mark !== EMPTY) return mark === LINE ? strokes[y % 2]! : mark;
      return clues.get(index) ?? (x % 2 === 0 && y % 2 === 0 ? EMPTY : ' ');
    }),
  );
}

export function betweenEdges(puzzle: Clued, strokes: string, entered?: string[]): string[][] {
  const clues = puzzle.clues.map(
    (clue, cell) => [latticeIndex(puzzle, centreOf(puzzle, cell)), `${clue ?? ' '}`] as const,
  );
  return onLattice(puzzle, new Map(clues), strokes, entered);
}
