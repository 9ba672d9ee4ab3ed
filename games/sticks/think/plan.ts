import { Failure } from '../../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Jaws } from '../../../contracts/rig/tool.ts';
import { timeLimit, unlessLate } from '../../../lib/work/time-limit.ts';
import type { Lift, Pile, PilePlan } from '../schemas/scene.ts';
import { interwovenGroups, leastCoveredFirst, orderFromTheTop, waysIn } from './graph.ts';
import { Heap } from './heap.ts';

/** At first; it narrows as the turns count for less. */
const BEAM = 8;
/** A risk counts for less the later it is run: by then the pile has been seen again, and may have shifted. */
const DISCOUNT = 0.95;
const HARM_WEIGHT = 0.1;
/** Room for the jaws is costly to work out, and is weighed for only so many turns. */
const GRIPS_AHEAD = 3;
/** Of a large ring, only the least covered are tried: each stick on top adds to the harm. */
const MOST_WAYS_INTO_RINGS = 8;
const USUAL_BUDGET_MS = 10_000;
/** Of the budget: by when the order is chosen, and by when its lifts are rated. */
const [ORDERED_BY, RATED_BY] = [0.6, 0.9];
/** Enough to rate an ordinary pile, which a tiny budget should not leave with rough figures. */
const LEAST_RATING_MS = 200;

interface Line {
  heap: Heap;
  order: number[];
  cost: number;
}

/** Always a whole plan. `cutShort` tells if it is only the best that the budget allowed. */
export function planPile(pile: Pile, jaws?: Jaws, budgetMs = USUAL_BUDGET_MS, first?: number): PilePlan {
  if (first && !pile.sticks.some(({ id }) => id === first))
    throw new Failure('bad-input', `There is no stick ${first}.`);
  const [checkOrdering, checkRating] = [
    timeLimit(ORDERED_BY * budgetMs),
    timeLimit(Math.max(LEAST_RATING_MS, RATED_BY * budgetMs)),
  ];
  const heap = unlessLate(() => Heap.of(pile, jaws, checkRating)) ?? Heap.flat(pile, jaws);
  const afterFirst = first && (unlessLate(() => heap.lift(first, checkOrdering)) ?? heap.liftRoughly(first)).rest;
  const line = bestLine(afterFirst || heap, checkOrdering);
  const order = [...(first ? [first] : []), ...line.order, ...orderFromTheTop(line.heap.ids, line.heap.crossings)];

  let cutShort: PilePlan['cutShort'] = line.heap.ids.length > 0 ? 'order' : undefined;
  function rate(from: Heap, id: number) {
    const outcome = unlessLate(() => from.lift(id, checkRating));
    if (outcome) return { ...outcome, grip: () => from.gripOf(id) };
    cutShort = 'ratings';
    return { ...from.liftRoughly(id), grip: () => from.middleGripOf(id) };
  }
  const covered = new Set(pile.crossings.map(({ bottom }) => bottom));
  const loadImparting = heap.ids.filter((id) => !covered.has(id) && rate(heap, id).moves.length > 0);

  let left = heap;
  const lifts = order.map((id): Lift => {
    const { rest, under, moves, risk, grip: findGrip } = rate(left, id);
    const { point, jawHeight, awkwardness } = findGrip();
    left = rest;
    const difficulty = rounded(1 - (1 - risk) * (1 - 0.6 * awkwardness), 2);
    const grip = point.map((px) => rounded(px, 1)) as Point;
    return { stick: id, difficulty, grip, jawHeight: rounded(jawHeight, 2), under, moves };
  });
  const interwoven = interwovenGroups(order, pile.crossings);
  return { order, lifts, loadImparting, interwoven, ...(cutShort && { cutShort }) };
}

/**
 * A beam search, since a lift that is harmless now can leave a stick with no harmless way out. When the time is up,
 * it gives the best line of the last turn that it has weighed in full.
 */
function bestLine(whole: Heap, checkTime: () => void): Line {
  let lines: Line[] = [{ heap: whole, order: [], cost: 0 }];
  unlessLate(() => {
    for (let turn = 0; turn < whole.ids.length; turn++) lines = nextLines(lines, turn, checkTime);
  });
  return lines[0]!;
}

function nextLines(lines: Line[], turn: number, checkTime: () => void): Line[] {
  const cheapest = new Map<string, Line>();
  for (const { heap, order, cost } of lines) {
    for (const id of candidatesIn(heap, checkTime)) {
      const { rest, risk, harm } = heap.lift(id, checkTime);
      const cramped = turn < GRIPS_AHEAD ? heap.gripOf(id).risk : 0;
      const price = 1 - (1 - risk) * (1 - cramped) + HARM_WEIGHT * harm;
      const line = { heap: rest, order: [...order, id], cost: cost + DISCOUNT ** turn * price };
      const left = rest.ids.join();
      if (line.cost < (cheapest.get(left)?.cost ?? Infinity)) cheapest.set(left, line);
    }
  }
  return [...cheapest.values()].sort((a, b) => a.cost - b.cost).slice(0, Math.ceil(BEAM * DISCOUNT ** turn));
}

/** Of the isolated sticks, the first with the most room: its going can only give the others more. */
function candidatesIn(heap: Heap, checkTime: () => void): number[] {
  const isolated = heap.ids.filter((id) => heap.isIsolated(id));
  if (isolated.length > 0) {
    const risks = isolated.map((id) => {
      checkTime();
      return heap.gripOf(id).risk;
    });
    return [isolated[risks.indexOf(Math.min(...risks))]!];
  }
  const ways = waysIn(heap.ids, heap.crossings);
  const isLargeRing = ways.length > MOST_WAYS_INTO_RINGS && heap.crossings.some(({ bottom }) => bottom === ways[0]);
  return isLargeRing ? leastCoveredFirst(ways, heap.crossings).slice(0, MOST_WAYS_INTO_RINGS) : ways;
}
