// Which of the places that are left follows first from a puzzle's rules, and how hard it is to see.
import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { Hint } from '../../schemas/hint.ts';
import { type Literal, type Model, not, TRUE } from '../constraints/model.ts';

/** A place that a player can mark, with what the solution says of it. */
export interface Place {
  at: Point;
  truths: Literal[];
}

export interface Step {
  at: Point;
  effort: NonNullable<Hint['effort']>;
}

/** The model has not been searched yet. `marked` are right, and a step is one of `left`. */
export function nextStep(model: Model, all: Place[], marked: Place[], left: Place[]): Step {
  for (const { truths } of marked) for (const truth of truths) model.some([truth]);
  let turns = new Map<Literal, number>();
  function firstKnown(): Point | undefined {
    turns = new Map(model.follows()!.map((literal, turn) => [literal, turn]));
    const ends = left.map(({ truths }) => Math.max(...truths.map((truth) => turns.get(truth) ?? Infinity)));
    const first = Math.min(...ends);
    return first < Infinity ? left[ends.indexOf(first)]!.at : undefined;
  }
  const direct = firstKnown();
  if (direct) return { at: direct, effort: 'direct' };

  // A trial that marks nothing may still open the way for the next.
  const truths = [...new Set([...left, ...all].flatMap((place) => place.truths))];
  for (let knownBefore = 0; turns.size > knownBefore;) {
    knownBefore = turns.size;
    for (const truth of truths) {
      model.checkTime();
      if (turns.has(truth) || model.follows(not(truth))) continue;
      model.some([truth]);
      const at = firstKnown();
      if (at) return { at, effort: 'trial' };
    }
  }
  const openIn = (place: Place) => place.truths.filter((truth) => !turns.has(truth)).length;
  return { at: left.reduce((best, place) => (openIn(place) < openIn(best) ? place : best)).at, effort: 'search' };
}

export const isClue = ({ truths }: Place): boolean => truths.every((truth) => truth === TRUE);
