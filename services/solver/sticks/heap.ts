import { clamp } from '../../../contracts/geometry.ts';
import type { Crossing, Pile } from '../../../contracts/sticks/scene.ts';
import { lengthOf } from '../../../contracts/sticks/segments.ts';
import { contactsOf, Statics } from '../../../contracts/sticks/statics.ts';

/** A stick has moved when an end rises or falls by this many thicknesses: 1 mm for a stick of 3 mm. */
const MOVED = 1 / 3;

export interface Outcome {
  rest: Heap;
  under: number[];
  moves: number[];
  /** The chance that the lift disturbs the pile. */
  risk: number;
  /** Tells lifts apart that are sure to disturb it. */
  harm: number;
}

const middleOf = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** What is left of a pile, at rest. */
export class Heap {
  private constructor(
    private readonly places: Map<number, number>,
    readonly ids: number[],
    readonly crossings: Crossing[],
    private readonly statics: Statics,
  ) {}

  static of({ sticks, crossings }: Pile): Heap {
    const places = new Map(sticks.map(({ id }, place) => [id, place]));
    const [thickness, length] = [middleOf(sticks.map(({ widthPx }) => widthPx)), middleOf(sticks.map(lengthOf))];
    // Small differences come from perspective and shading, not from the sticks.
    const ratio = (value: number, usual: number) => (Math.abs(Math.log(value / usual)) < 0.3 ? 1 : value / usual);
    const weights = sticks.map((stick) => ratio(lengthOf(stick), length) * ratio(stick.widthPx, thickness) ** 2);
    const contacts = crossings.flatMap(({ top, bottom }) =>
      contactsOf(sticks, places.get(top)!, places.get(bottom)!, thickness),
    );
    return new Heap(places, [...places.keys()], crossings, Statics.of(weights, contacts));
  }

  isIsolated(id: number): boolean {
    return this.crossings.every(({ top, bottom }) => top !== id && bottom !== id);
  }

  lift(id: number): Outcome {
    const { places, statics } = this;
    const rest = new Heap(
      places,
      this.ids.filter((other) => other !== id),
      this.crossings.filter(({ top, bottom }) => top !== id && bottom !== id),
      statics.without(places.get(id)!),
    );
    const shiftOf = (other: number) =>
      Math.max(
        ...[0, 1].map((end) =>
          Math.abs(rest.statics.heightOf(places.get(other)!, end) - statics.heightOf(places.get(other)!, end)),
        ),
      );
    const shifts = rest.ids.map(shiftOf);
    const under = this.crossings.filter(({ bottom }) => bottom === id).map(({ top }) => top);
    const moves = rest.ids.filter((other, index) => shifts[index]! > MOVED || under.includes(other));

    let calm = 1 - 0.9 * clamp(Math.max(0, ...shifts) / (2 * MOVED), 0, 1);
    for (const { top, bottom, confidence } of this.crossings) {
      if (top === id) calm *= confidence;
      if (bottom === id) calm *= 1 - confidence;
    }
    return {
      rest,
      under,
      moves,
      risk: 1 - calm,
      harm: under.length + 0.02 * shifts.reduce((sum, shift) => sum + shift, 0),
    };
  }
}
