import { drawWiring, type Notation, parseWiring, printWiring, splitId, type Wiring } from '../kit/index.ts';

/** A player's mark: the tile does not turn. */
export const LOCKED = 'L';

/** The tiles are turned until their wires form one tree. A game ID gives them as they lie now. */
export function parseId(id: string): Wiring {
  const form = /(w)?(?:b[\d.]+)?a?:([\da-fA-F][\da-fA-Fvh]*)/;
  const [size, wraps, cells] = splitId(id, form, 'A Net', '5x5:142763de6a4ed22cded412654');
  return parseWiring(size, Boolean(wraps), cells!);
}

export const printId = (puzzle: Wiring): string => printWiring(puzzle);

export default { parseId, printId, draw: drawWiring, isLoose: true } satisfies Notation<Wiring>;
