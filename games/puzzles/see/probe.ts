import type { Threshold } from '../../../lib/imaging/stages/probe.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Cells } from './grid/cells.ts';
import type { Choice } from './parts/choice.ts';

export interface PuzzleTrial {
  cells: Cells;
  threshold?: Threshold;
  game?: PuzzleName;
  /** Clues first, and marks after them. */
  layers: { choices: Choice[]; isDoubtful: (choice: Choice) => boolean }[];
  refusal?: Error;
}

export class PuzzleTrace {
  /** Patches of cells or lines that might have grown into a grid. */
  readonly patches: Cells[] = [];
  readonly puzzles: PuzzleTrial[] = [];

  /** A grid is found, and then tried as one game after another. */
  grid(cells: Cells, game?: PuzzleName): void {
    this.puzzles.push({ cells, game, layers: [] });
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
}

export let probe: PuzzleTrace | undefined;

export const listen = (trace?: PuzzleTrace): void => void (probe = trace);
