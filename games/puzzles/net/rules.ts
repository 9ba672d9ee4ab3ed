import { matchId } from '../rules/grid.ts';
import type { Notation } from '../rules/notation.ts';
import { drawWiring, parseWiring, printWiring, type Wiring } from '../rules/parts/wires.ts';

/** A player's mark: the tile does not turn. */
export const LOCKED = 'L';

/** The tiles are turned until their wires form one tree. A game ID gives them as they lie now. */
export function parseId(id: string): Wiring {
  const form = /^(\d+)(?:x(\d+))?(w)?(?:b[\d.]+)?a?:([\da-fA-F][\da-fA-Fvh]*)$/;
  const [width, height, wraps, cells] = matchId(id, form, 'A Net', '5x5:142763de6a4ed22cded412654');
  return parseWiring(width, height, Boolean(wraps), cells!);
}

export const printId = (puzzle: Wiring): string =>
  `${puzzle.width}x${puzzle.height}${puzzle.wraps ? 'w' : ''}:${printWiring(puzzle)}`;

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const turned = entered?.join('') ?? '';
    return drawWiring({ ...puzzle, tiles: puzzle.tiles.map((tile, cell) => parseInt(turned[cell]!, 16) || tile) });
  },
  isLoose: true,
} satisfies Notation<Wiring>;
