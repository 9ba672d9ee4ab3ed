import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';

/**
 * A few cells of a puzzle. Rows stand between spaces, and a dot is nothing. Paths are SVG's, in cells. A colour is a
 * letter: blac`k`, `w`hite, `s`late, `r`ed, `o`range, `y`ellow, `g`reen, `l`ime, `t`eal, `c`yan, `b`lue or brow`n`.
 */
export interface Thumbnail {
  /** Without this, 3. */
  side?: number;
  /** It has no ruling. */
  isBare?: boolean;
  cells?: string;
  discs?: string;
  texts?: string;
  shapes?: Record<string, string>;
  lines?: Record<string, string>;
  dots?: Record<string, string>;
}

/** What a puzzle's `console` exports by default. The browser loads it, so it imports neither the rules nor zod. */
export interface CatalogueEntry {
  picture?: Thumbnail;
  aim: string;
  /** What the simulator deals, by the size that it has. The first is the quickest to watch. */
  presets: Record<string, string>;
  /** What a person may type to correct a clue. */
  clues: string;
  /** As in its `index`. */
  cluesMove?: boolean;
  /** How many cells' room its clues take past the last row and column. */
  margin?: number;
  /** And before the first. */
  marginBefore?: number;
  /** Where clues lie on edges too: a point further than this from the middle of its cell means the edge. */
  edgeBeyond?: number;
  /** The place for a clue that is nearest to a point, in grid units; without this, the middle of its cell. */
  nearestPlace?: (point: Point, size: GridSize) => Point;
}
