export interface Random {
  /** From 0 up to, but not including, 1. */
  next: () => number;
  between: (low: number, high: number) => number;
}

/** A counter passed through an integer hash, so that neighbouring seeds give unrelated sequences. */
export function seededRandom(seed: number): Random {
  let counter = scramble(seed);
  const next = () => scramble((counter = (counter + 0x9e3779b9) | 0)) / 2 ** 32;
  return { next, between: (low, high) => low + (high - low) * next() };
}

function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export const shuffled = <T>(items: T[], random: Random): T[] =>
  items
    .map((item) => ({ item, place: random.next() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
