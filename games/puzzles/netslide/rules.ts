import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { matchId } from '../rules/grid.ts';
import type { Notation } from '../rules/notation.ts';
import { shiftsOf, spellShifts, type TileMove } from '../rules/parts/tile-moves.ts';
import { drawWiring, parseWiring, printWiring, type Wiring } from '../rules/parts/wires.ts';

/** Rows and columns shift round until every tile is wired to the source. Walls stay. The ID changes with each tap. */
export interface Netslide extends Wiring {
  /** Such as "m4": the number of moves that shuffled it, if the player chose that. */
  target?: string;
}

export function parseId(id: string): Netslide {
  const form = /^(\d+)(?:x(\d+))?(w)?(?:b[\d.]+)?(m\d+)?:([\da-fA-F][\da-fA-Fhv]*)$/;
  const [width, height, wraps, target, cells] = matchId(id, form, 'A Netslide', '3x3:8413e8769');
  return { ...parseWiring(width, height, Boolean(wraps), cells!), target };
}

export const printId = (puzzle: Netslide): string =>
  `${puzzle.width}x${puzzle.height}${puzzle.wraps ? 'w' : ''}${puzzle.target ?? ''}:${printWiring(puzzle)}`;

export const sourceOf = ({ width, height }: GridSize): number => (height >> 1) * width + (width >> 1);

/** The source's row and column stay. */
export const movesOf = (size: GridSize): TileMove[] =>
  shiftsOf(size, (axis, line, step) =>
    line === (axis === 'R' ? size.height : size.width) >> 1 ? undefined : `${axis}${line},${-step}`,
  );

export default {
  parseId,
  printId,
  draw: (puzzle, entered) =>
    drawWiring({ ...puzzle, tiles: entered ? [...entered.join('')].map((tile) => parseInt(tile, 16)) : puzzle.tiles }),
  spell: spellShifts,
  isLoose: true,
} satisfies Notation<Netslide>;
