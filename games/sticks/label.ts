import { z } from 'zod';
import { Point } from '../../contracts/messages/geometry.ts';
import type { Labels } from '../../lib/cases/labels.ts';
import { pairSticks } from './rules/pairing.ts';
import type { Pile } from './schemas/scene.ts';

const PileLabel = z.object({
  game: z.literal('sticks'),
  sticks: z.array(z.object({ id: z.int(), a: Point, b: Point })).optional(),
  crossings: z.array(z.object({ top: z.int(), bottom: z.int() })).optional(),
});

export default {
  schema: PileLabel,
  judge({ sticks, crossings = [] }, seen) {
    if (!sticks) return 'right';
    const found = pairSticks(seen.sticks, sticks);
    const isSeen = (real: { top: number; bottom: number }) =>
      seen.crossings.some(({ top, bottom }) => top === found.get(real.top) && bottom === found.get(real.bottom));
    return found.size === sticks.length && found.size === seen.sticks.length && crossings.every(isSeen)
      ? 'right'
      : 'wrong';
  },
} satisfies Labels<z.infer<typeof PileLabel>, Pile>;
