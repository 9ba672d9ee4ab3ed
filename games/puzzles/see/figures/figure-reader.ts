import type { Mapping, Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { minus } from '../../../../lib/geometry/vectors.ts';
import type { Sheet } from '../../../../lib/imaging/figures/sheet.ts';
import type { Placed } from '../../../../lib/imaging/overlay.ts';
import type { Hints, Scene } from '../../schemas/scene.ts';

export interface Figure extends GridSize, Pick<Scene, 'id' | 'marks' | 'confidence' | 'alternatives'> {
  /** From grid units to the sheet's pixels. */
  toPicture: Mapping;
}

/** What a puzzle's `figure` exports by default. It has no square grid, and finds its own drawing. */
export interface FigureReader {
  /** For a puzzle that has square grids too: whether this one has none. */
  isFigure?(id: string): boolean;
  /** Undefined unless it explains a whole drawing. Fails if that is surely of this puzzle, but cannot be read. */
  read(sheet: Sheet, hints: Hints): Figure | undefined;
  drawAnswers(solution: string[], id: string): Placed[];
}

/** In radians: how far a drawing is turned from where it last was, or else from upright. */
export function turnOf(toPicture: Mapping, at: Point, { near }: Hints): number {
  const [x, y] = minus(toPicture([at[0] + 1, at[1]]), toPicture(at));
  const [u, v] = near ? minus(near.corners[1], near.corners[0]) : [1, 0];
  return Math.abs(Math.atan2(u * y - v * x, u * x + v * y));
}
