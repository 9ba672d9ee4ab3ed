import type { GridSize, Scene } from '../../../contracts/scene.ts';
import type { Cells } from '../grid/cells.ts';

export interface PuzzleReader {
  sizeOf(id: string): GridSize;
  /**
   * Fails with `unknown-game` when the grid is not this game's, and with `unsure` rather than guess.
   * With `knownId`, those clues must be in view, and everything else is a player's mark.
   */
  read(cells: Cells, knownId?: string): Pick<Scene, 'id' | 'marks' | 'confidence'>;
  /** SVG that shows the answer in one cell, drawn in a square from -0.5 to 0.5. Empty for a given clue. */
  drawAnswers(id: string, solution: string[]): string[];
}
