import { clamp } from '../../../contracts/messages/geometry.ts';
import type { Jaws } from '../../../contracts/rig/tool.ts';
import { restingOf } from '../rules/resting.ts';
import type { Statics } from '../rules/statics.ts';
import type { Crossing, Pile } from '../schemas/scene.ts';
import { crossingsWithout } from './graph.ts';
import { type Grip, Grips, type Heights, tweezersFor } from './grip.ts';
import { leaningChance, type Neighbour, neighboursIn } from './leaning.ts';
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
  neighbours: Map<number, Neighbour[]>;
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

  static of(pile: Pile, jaws?: Jaws, checkTime?: () => void): Heap {
    return Heap.resting(pile, restingOf(pile, checkTime), jaws);
  }

  /** For want of time: as if every stick lay on the table. */
  static flat(pile: Pile, jaws?: Jaws): Heap {
    return Heap.resting(pile, restingOf({ ...pile, crossings: [] }), jaws);
  }

  private static resting(pile: Pile, resting: ReturnType<typeof restingOf>, jaws?: Jaws): Heap {
    const { sticks, crossings } = pile;
    const { places, thickness, weights, statics } = resting;
    const grips = new Map(sticks.map((stick) => [stick.id, new Grips(stick, sticks, jaws ?? tweezersFor(thickness))]));
    const rollingIn = (statics: Statics) => rollingChances(sticks, weights, thickness, statics);
    const neighbours = neighboursIn(pile, thickness);
    return new Heap({ places, grips, neighbours, rollingIn }, [...places.keys()], crossings, statics);
  }

  private readonly heightOf: Heights = (id, share) =>
    this.ids.includes(id) ? this.statics.heightOf(this.whole.places.get(id)!, share) : undefined;

  private leanersOn(id: number) {
    return this.whole.neighbours
      .get(id)!
      .map((neighbour) => ({ id: neighbour.id, chance: leaningChance(id, neighbour, this.heightOf) }))
      .filter(({ chance }) => chance > 0);
  }

  gripOf(id: number): Grip {
    return this.whole.grips.get(id)!.best(this.heightOf);
  }

  /** For want of time: at the balance point, however cramped that is. */
  middleGripOf(id: number): Grip {
    return this.whole.grips.get(id)!.best(this.heightOf, undefined, 1);
  }

  isIsolated(id: number): boolean {
    return this.crossings.every(({ top, bottom }) => top !== id && bottom !== id) && this.leanersOn(id).length === 0;
  }

  lift(id: number, checkTime?: () => void): Outcome {
    checkTime?.();
    return this.outcomeOf(id, this.statics.without(this.whole.places.get(id)!, checkTime));
  }

  /** For want of time: as if the others kept their heights, so only those that touch it count. */
  liftRoughly(id: number): Outcome {
    return this.outcomeOf(id, this.statics);
  }

  private outcomeOf(id: number, after: Statics): Outcome {
    const { whole, statics } = this;
    const rest = new Heap(
      whole,
      this.ids.filter((other) => other !== id),
      crossingsWithout(id, this.crossings),
      after,
    );
    const places = rest.ids.map((other) => whole.places.get(other)!);
    const shiftOf = (place: number, end: number) =>
      Math.abs(rest.statics.heightOf(place, end) - statics.heightOf(place, end));
    const shifts = places.map((place) => Math.max(shiftOf(place, 0), shiftOf(place, 1)));
    // A stick that could have rolled before, and did not, is held by something unseen.
    const rolls = places.map((place) => Math.max(0, rest.rolling[place]! - this.rolling[place]!));
    const under = this.crossings.filter(({ bottom }) => bottom === id).map(({ top }) => top);
    const leaners = this.leanersOn(id);
    const pushed = [...under, ...leaners.filter(({ chance }) => chance > 0.5).map(({ id }) => id)];
    const moves = rest.ids.filter(
      (other, index) => shifts[index]! > MOVED || rolls[index]! > 0.5 || pushed.includes(other),
    );

    let calm = 1 - 0.95 * clamp(Math.max(0, ...shifts) / (2 * MOVED), 0, 1);
    for (const roll of rolls) calm *= 1 - roll;
    for (const { chance } of leaners) calm *= 1 - chance;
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
