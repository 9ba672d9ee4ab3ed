import type { Stick } from '../schemas/scene.ts';
import { gapBetween, lengthOf } from './segments.ts';

type Placed = Pick<Stick, 'id' | 'a' | 'b'>;

/** The further of the two ends' errors, as a share of the true length. */
export const misplacement = (found: Placed, real: Placed): number => gapBetween(found, real) / lengthOf(real);

/** For the id of each real stick that was seen, the id that it was seen by. Both ends are within 8 % of its length. */
export function pairSticks(seen: Placed[], truth: Placed[]): Map<number, number> {
  const found = new Map<number, number>();
  for (const real of truth) {
    const unclaimed = seen.filter(({ id }) => ![...found.values()].includes(id));
    const [nearest] = unclaimed.sort((one, other) => misplacement(one, real) - misplacement(other, real));
    if (nearest && misplacement(nearest, real) < 0.08) found.set(real.id, nearest.id);
  }
  return found;
}
