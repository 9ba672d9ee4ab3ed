import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Placed } from '../../../lib/imaging/overlay.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Hints, Scene } from '../schemas/scene.ts';
import type { Cells } from './grid/cells.ts';
import type { GridKind } from './grid/find-grids.ts';

export interface Sighting extends Pick<
  Scene,
  'id' | 'marks' | 'confidence' | 'alternatives' | 'doubtful' | 'questions' | 'keys'
> {
  /** The grid, turned upright. */
  cells: Cells;
}

export interface Known extends Pick<Hints, 'corrections'> {
  game: PuzzleName;
  /** The ID is in its usual spelling. */
  puzzle?: GridSize & { id: string };
}

/** What a puzzle's `see` exports by default. */
export interface PuzzleReader {
  /**
   * Readers are tried from the lowest rank, and those without one last. A puzzle with a sign of its own must come before
   * a plainer one that it resembles.
   */
  rank?: number;
  /** How its grid is best found once the game is known; without this, by its cells. */
  grid?: GridKind;
  /** A quick test that holds whichever way up the grid is. `isNamed` if the caller expects this game. */
  resembles(cells: Cells, isNamed: boolean): boolean;
  /**
   * Fails with `unknown-game` when the grid is not this game's, and with `unsure` rather than guess.
   * With a `puzzle`, those clues must be in view, and everything else is a player's mark.
   */
  read(cells: Cells, known: Known): Sighting;
  drawAnswers(solution: string[], id: string): Placed[];
}

/** The grid as it lies, upside down, and on each side; each is made when it is needed. */
export function* turnsOf(cells: Cells): Generator<Cells> {
  yield cells;
  const onSide = cells.turned();
  const upsideDown = onSide.turned();
  yield* [onSide, upsideDown.turned(), upsideDown];
}
