import type { Permutation } from './three-cycles.ts';

/** A pair that is far off counts for more than two that are half as far. */
const WEIGHTS = Float64Array.from({ length: 256 }, (_, moves) => moves ** 1.6);

/**
 * A measure of disorder: the fewest moves that would bring each of some pairs of tiles home, were they alone. It sees
 * that tiles which already lie rightly to each other travel together. A position has each tile's place, by its home.
 */
export function pairDistances(moves: Permutation[], pairs: number[][], ways: number, checkTime: () => void) {
  const places = moves[0]!.length;
  const area = places * places;
  const tables = new Uint8Array(pairs.length * area).fill(255);
  const queue = new Int32Array(area);
  pairs.forEach(([one, other], pair) => {
    checkTime();
    const table = tables.subarray(pair * area, (pair + 1) * area);
    queue[0] = ways * (one! * places + other!);
    table[queue[0]] = 0;
    for (let head = 0, tail = 1; head < tail; head++) {
      const key = queue[head]!;
      const [a, b] = [Math.floor(key / places), key % places];
      for (const to of moves) {
        const next = to[a]! * places + to[b]!;
        if (table[next] !== 255) continue;
        table[next] = table[key]! + 1;
        queue[tail++] = next;
      }
    }
  });
  const [ones, others] = [Uint8Array.from(pairs, ([one]) => one!), Uint8Array.from(pairs, ([, other]) => other!)];
  return (position: Uint8Array): number => {
    let sum = 0;
    for (let pair = 0; pair < ones.length; pair++) {
      sum += WEIGHTS[tables[pair * area + position[ones[pair]!]! * places + position[others[pair]!]!]!]!;
    }
    return sum;
  };
}
