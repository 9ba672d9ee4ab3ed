import { drawWiring, parseWiring, printWiring, shiftsOf, spellShifts, splitId } from '../kit/index.ts';
import type { GridSize, Notation, TileMove, Wiring } from '../kit/index.ts';

/** Rows and columns shift round until every tile is wired to the source. Walls stay. The ID changes with each tap. */
export interface Netslide extends Wiring {
  /** Such as "m4": the number of moves that shuffled it, if the player chose that. */
  target?: string;
}

export function parseId(id: string): Netslide {
  const form = /(w)?(?:b[\d.]+)?(m\d+)?:([\da-fA-F][\da-fA-Fhv]*)/;
  const [size, wraps, target, cells] = splitId(id, form, 'A Netslide', '3x3:8413e8769');
  return { ...parseWiring(size, Boolean(wraps), cells!), target };
}

export const printId = (puzzle: Netslide): string => printWiring(puzzle, puzzle.target);

export const sourceOf = ({ width, height }: GridSize): number => (height >> 1) * width + (width >> 1);

/** The source's row and column stay. */
export const movesOf = (size: GridSize): TileMove[] =>
  shiftsOf(size, (axis, line, step) =>
    line === (axis === 'R' ? size.height : size.width) >> 1 ? undefined : `${axis}${line},${-step}`,
  );

export default { parseId, printId, draw: drawWiring, spell: spellShifts, isLoose: true } satisfies Notation<Netslide>;
