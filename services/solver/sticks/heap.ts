import { clamp } from '../../../contracts/geometry.ts';
import { restingOf } from '../../../contracts/sticks/resting.ts';
import type { Crossing, Jaws, Pile } from '../../../contracts/sticks/scene.ts';
import type { Statics } from '../../../contracts/sticks/statics.ts';
import { type Grip, Grips, tweezersFor } from './grip.ts';
import { rollingChances } from './rolling.ts';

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

/** What stays the same as a pile is taken apart. The statics know a stick by its place in the whole pile. */
interface Whole {
  places: Map<number, number>;
  grips: Map<number, Grips>;
  rollingIn: (statics: Statics) => number[];
}

/** What is left of a pile, at rest. */
export class Heap {
  private readonly rolling: number[];

  private constructor(
    private readonly whole: Whole,
    readonly ids: number[],
    readonly crossings: Crossing[],
    private readonly statics: Statics,
  ) {
    this.rolling = whole.rollingIn(statics);
  }

  static of(pile: Pile, jaws?: Jaws): Heap {
    const { sticks, crossings } = pile;
    const { places, thickness, weights, statics } = restingOf(pile);
    const grips = new Map(sticks.map((stick) => [stick.id, new Grips(stick, sticks, jaws ?? tweezersFor(thickness))]));
    const rollingIn = (statics: Statics) => rollingChances(sticks, weights, thickness, statics);
    return new Heap({ places, grips, rollingIn }, [...places.keys()], crossings, statics);
  }

  gripOf(id: number): Grip {
    const { places, grips } = this.whole;
    return grips
      .get(id)!
      .best((other, share) =>
        this.ids.includes(other) ? this.statics.heightOf(places.get(other)!, share) : undefined,
      );
  }

  isIsolated(id: number): boolean {
    return this.crossings.every(({ top, bottom }) => top !== id && bottom !== id);
  }

  lift(id: number): Outcome {
    const { whole, statics } = this;
    const rest = new Heap(
      whole,
      this.ids.filter((other) => other !== id),
      this.crossings.filter(({ top, bottom }) => top !== id && bottom !== id),
      statics.without(whole.places.get(id)!),
    );
    const places = rest.ids.map((other) => whole.places.get(other)!);
    const shiftOf = (place: number, end: number) =>
      Math.abs(rest.statics.heightOf(place, end) - statics.heightOf(place, end));
    const shifts = places.map((place) => Math.max(shiftOf(place, 0), shiftOf(place, 1)));
    // A stick that could have rolled before, and did not, is held by something unseen.
    const rolls = places.map((place) => Math.max(0, rest.rolling[place]! - this.rolling[place]!));
    const under = this.crossings.filter(({ bottom }) => bottom === id).map(({ top }) => top);
    const moves = rest.ids.filter(
      (other, index) => shifts[index]! > MOVED || rolls[index]! > 0.5 || under.includes(other),
    );

    let calm = 1 - 0.95 * clamp(Math.max(0, ...shifts) / (2 * MOVED), 0, 1);
    for (const roll of rolls) calm *= 1 - roll;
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
