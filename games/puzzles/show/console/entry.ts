import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';

/** What a puzzle's `console` exports by default. The browser loads it, so it imports neither the rules nor zod. */
export interface CatalogueEntry {
  title: string;
  aim: string;
  /** What the simulator deals, by the size that it has. The first is the quickest to watch. */
  presets: Record<string, string>;
  /** What a person may type to correct a clue. */
  clues: string;
  /** As in its `index`. */
  cluesMove?: boolean;
  /** How many cells' room its clues take past the last row and column. */
  margin?: number;
  /** The place for a clue that is nearest to a point, in grid units; without this, the middle of its cell. */
  nearestPlace?: (point: Point, size: GridSize) => Point;
}
