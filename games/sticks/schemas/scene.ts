import { z } from 'zod';
import { distance, Point } from '../../../contracts/messages/geometry.ts';
import { PictureSize } from '../../../contracts/pictures/frame.ts';

/** A full game has 41. */
export const MAX_STICKS = 64;
export { SURE } from '../rules/certainty.ts';

/** Well short of where sums of squares lose their meaning. */
const FURTHEST_PX = 1e9;

const Share = z.number().min(0).max(1);
export const StickId = z.int().positive();

export const Stick = z
  .object({
    id: StickId,
    a: Point.describe('One end, in pixels after EXIF rotation.'),
    b: Point,
    widthPx: z.number().positive(),
    colour: z.string().regex(/^#[0-9a-f]{6}$/),
  })
  .refine(({ a, b, widthPx }) => distance(a, b) > widthPx, 'a stick is longer than it is wide')
  .refine(({ a, b }) => [...a, ...b].every((px) => Math.abs(px) <= FURTHEST_PX), 'an end lies far outside any picture');
export type Stick = z.infer<typeof Stick>;

export const Crossing = z.object({
  top: StickId,
  bottom: StickId,
  confidence: Share.describe('The chance that it is this way up; 0.5 is a toss-up.'),
});
export type Crossing = z.infer<typeof Crossing>;

/** A pile of sticks as it lies in a picture. */
export const PileScene = z
  .object({
    game: z.literal('sticks'),
    sticks: z.array(Stick).min(1).max(MAX_STICKS),
    crossings: z.array(Crossing).describe('One for each pair of sticks that overlap.'),
    confidence: Share.describe('How fully the sticks account for what lies on the table, and how sharp they are.'),
    picture: PictureSize,
  })
  .refine(({ sticks }) => new Set(sticks.map(({ id }) => id)).size === sticks.length, 'two sticks have one id')
  .refine(({ sticks, crossings }) => {
    const ids = new Set(sticks.map(({ id }) => id));
    return crossings.every(({ top, bottom }) => top !== bottom && ids.has(top) && ids.has(bottom));
  }, 'a crossing must name two of the sticks')
  .refine(({ crossings }) => {
    const pairs = new Set(crossings.map(({ top, bottom }) => [top, bottom].sort((a, b) => a - b).join()));
    return pairs.size === crossings.length;
  }, 'a pair of sticks crosses only once');
export type PileScene = z.infer<typeof PileScene>;

/** All that the solver needs. */
export type Pile = Pick<PileScene, 'sticks' | 'crossings'>;

export const Lift = z.object({
  stick: StickId,
  difficulty: Share.describe('At its turn, from clearance, load and doubt; 0 is a stick alone on the table.'),
  grip: Point.describe('Where the jaws have room, as near the balance point as can be.'),
  jawHeight: z.number().min(0).default(0).describe('Where the jaws stop above the table, in widths of a stick.'),
  under: z.array(StickId).describe('The sticks that still lie on it; none unless it is interwoven.'),
  moves: z.array(StickId).describe('The sticks that are expected to move.'),
});
export type Lift = z.infer<typeof Lift>;

export const PilePlan = z.object({
  order: z.array(StickId).describe('Every stick, the first to lift first.'),
  lifts: z.array(Lift).describe('In that order.'),
  loadImparting: z
    .array(StickId)
    .describe('Free sticks that hold another down, so that lifting them now lets it tilt or roll.'),
  interwoven: z.array(z.array(StickId)).describe('Groups that lie on each other in a ring, the way in first.'),
  cutShort: z
    .enum(['order', 'ratings'])
    .optional()
    .describe('The time ran out: the order is the best so far, and with `ratings` some lifts are rated only roughly.'),
});
export type PilePlan = z.infer<typeof PilePlan>;

export function isPlanFor({ sticks }: Pile, { order, lifts }: PilePlan): boolean {
  const isSameOrder = order.join() === lifts.map(({ stick }) => stick).join();
  return isSameOrder && order.length === sticks.length && sticks.every(({ id }) => order.includes(id));
}
