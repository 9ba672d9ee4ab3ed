import type { Hints, Scene } from '../schemas/scene.ts';
import type { Cells } from './grid/cells.ts';
import type { Drawing } from './parts/drawings.ts';

export interface Sighting extends Pick<
  Scene,
  'id' | 'marks' | 'confidence' | 'alternatives' | 'doubtful' | 'questions' | 'keys'
> {
  /** The grid, turned upright. */
  cells: Cells;
}

export interface PuzzleReader {
  /** A quick test that holds whichever way up the grid is. `isNamed` if the caller expects this game. */
  resembles(cells: Cells, isNamed: boolean): boolean;
  /**
   * Fails with `unknown-game` when the grid is not this game's, and with `unsure` rather than guess.
   * With an `id`, those clues must be in view, and everything else is a player's mark.
   */
  read(cells: Cells, known: Pick<Hints, 'id' | 'corrections'>): Sighting;
  drawAnswers(solution: string[], id: string): Drawing[];
}

/** The grid as it lies, upside down, and on each side; each is made when it is needed. */
export function* turnsOf(cells: Cells): Generator<Cells> {
  yield cells;
  const onSide = cells.turned();
  const upsideDown = onSide.turned();
  yield* [onSide, upsideDown.turned(), upsideDown];
}
