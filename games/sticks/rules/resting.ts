import type { Pile } from '../schemas/scene.ts';
import { lengthOf } from './segments.ts';
import { contactsOf, Statics } from './statics.ts';

const middleOf = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** Small differences come from perspective and shading, not from the sticks. */
const ratio = (value: number, usual: number) => (Math.abs(Math.log(value / usual)) < 0.3 ? 1 : value / usual);

/** How a pile that was seen from above must rest. The statics know a stick by its place in `sticks`. */
export function restingOf({ sticks, crossings }: Pile, checkTime?: () => void) {
  const places = new Map(sticks.map(({ id }, place) => [id, place]));
  const [thickness, length] = [middleOf(sticks.map(({ widthPx }) => widthPx)), middleOf(sticks.map(lengthOf))];
  const weights = sticks.map((stick) => ratio(lengthOf(stick), length) * ratio(stick.widthPx, thickness) ** 2);
  const contacts = crossings.flatMap(({ top, bottom }) =>
    contactsOf(sticks, places.get(top)!, places.get(bottom)!, thickness),
  );
  return { places, thickness, weights, statics: Statics.of(weights, contacts, undefined, checkTime) };
}
