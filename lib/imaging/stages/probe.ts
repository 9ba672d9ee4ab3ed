// The readers tell what they see through `probe?.…`. While nobody listens, not even the arguments are worked out.
import type { Point, Quad } from '../../../contracts/messages/geometry.ts';
import type { Lattice } from '../../../games/gomoku/see/board/lattice.ts';
import type { Reading } from '../../../games/gomoku/see/board/points.ts';
import type { PuzzleName } from '../../../games/puzzles/schemas/names.ts';
import type { Cells } from '../../../games/puzzles/see/grid/cells.ts';
import type { Choice } from '../../../games/puzzles/see/parts/choice.ts';
import type { Rod } from '../../../games/sticks/see/rod.ts';
import type { Surface } from '../../../games/sticks/see/surface.ts';
import type { Mat } from '../opencv.ts';

export interface Threshold {
  mask: Mat;
  /** What was picked out of it, in its own pixels. */
  found: ({ centre: Point } | Quad)[];
}

export interface PuzzleTrial {
  cells: Cells;
  threshold?: Threshold;
  game?: PuzzleName;
  /** Clues first, and marks after them. */
  layers: { choices: Choice[]; isDoubtful: (choice: Choice) => boolean }[];
  refusal?: Error;
}

export interface BoardTrial {
  threshold?: Threshold;
  grid: { lattice: Lattice; lines: number };
  position: { size: number; inSquares: boolean; corners: Quad; readings: Reading[] };
}

/** What one reading came across, in order. */
export class Trace {
  readonly thresholds: Threshold[] = [];
  /** Patches of cells or lines that might have grown into a grid. */
  readonly patches: Cells[] = [];
  readonly lattices: Lattice[] = [];
  readonly puzzles: PuzzleTrial[] = [];
  readonly boards: BoardTrial[] = [];
  raised?: { mask: Uint8Array; picture: Mat };
  pile?: { surface: Surface; rods: Rod[] };

  threshold(mask: Mat, found: Threshold['found']): void {
    this.thresholds.push({ mask, found });
  }

  /** A grid is found, and then tried as one game after another. */
  grid(cells: Cells, game?: PuzzleName): void {
    this.puzzles.push({ cells, game, threshold: this.thresholds.at(-1), layers: [] });
  }

  /** `cells` is the grid that is being tried, turned upright. */
  classes(cells: Cells, choices: Choice[], isDoubtful: (choice: Choice) => boolean): void {
    const trial = this.puzzles.at(-1)!;
    trial.cells = cells;
    trial.layers.push({ choices, isDoubtful });
  }

  refuse(refusal: Error): void {
    this.puzzles.at(-1)!.refusal = refusal;
  }

  foreground(mask: Uint8Array, picture: Mat): void {
    this.raised = { mask, picture };
  }

  rods(surface: Surface, rods: Rod[]): void {
    this.pile = { surface, rods };
  }

  board(grid: BoardTrial['grid'], position: BoardTrial['position']): void {
    this.boards.push({ grid, position, threshold: this.thresholds.at(-1) });
  }
}

export let probe: Trace | undefined;

/** No other picture may be read in this process meanwhile. */
export async function traced<T>(trace: Trace, read: () => Promise<T>): Promise<T> {
  probe = trace;
  try {
    return await read();
  } finally {
    probe = undefined;
  }
}
