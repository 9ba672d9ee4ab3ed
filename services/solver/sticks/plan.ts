import { type Point, rounded } from '../../../contracts/geometry.ts';
import type { Jaws, Lift, Pile, PilePlan } from '../../../contracts/sticks/scene.ts';
import { interwovenGroups, waysIn } from './graph.ts';
import { Heap } from './heap.ts';

/** At first; it narrows as the turns count for less. */
const BEAM = 8;
/** A risk counts for less the later it is run: by then the pile has been seen again, and may have shifted. */
const DISCOUNT = 0.95;
const HARM_WEIGHT = 0.1;
/** Room for the jaws is costly to work out, and is weighed for only so many turns. */
const GRIPS_AHEAD = 3;

interface Line {
  heap: Heap;
  order: number[];
  cost: number;
}

export function planPile(pile: Pile, jaws?: Jaws): PilePlan {
  const heap = Heap.of(pile, jaws);
  const order = bestOrder(heap);
  const holdsDown = (id: number) => {
    const { under, moves } = heap.lift(id);
    return under.length === 0 && moves.length > 0;
  };
  return {
    order,
    lifts: liftsOf(heap, order),
    loadImparting: heap.ids.filter(holdsDown),
    interwoven: interwovenGroups(order, pile.crossings),
  };
}

/** A beam search, since a lift that is harmless now can leave a stick with no harmless way out. */
function bestOrder(whole: Heap): number[] {
  let lines: Line[] = [{ heap: whole, order: [], cost: 0 }];
  for (let turn = 0; turn < whole.ids.length; turn++) {
    const cheapest = new Map<string, Line>();
    for (const { heap, order, cost } of lines) {
      for (const id of candidatesIn(heap)) {
        const { rest, risk, harm } = heap.lift(id);
        const cramped = turn < GRIPS_AHEAD ? heap.gripOf(id).risk : 0;
        const price = 1 - (1 - risk) * (1 - cramped) + HARM_WEIGHT * harm;
        const line = { heap: rest, order: [...order, id], cost: cost + DISCOUNT ** turn * price };
        const left = rest.ids.join();
        if (line.cost < (cheapest.get(left)?.cost ?? Infinity)) cheapest.set(left, line);
      }
    }
    lines = [...cheapest.values()].sort((a, b) => a.cost - b.cost).slice(0, Math.ceil(BEAM * DISCOUNT ** turn));
  }
  return lines[0]!.order;
}

/** Of the isolated sticks, the first with the most room: its going can only give the others more. */
function candidatesIn(heap: Heap): number[] {
  const isolated = heap.ids.filter((id) => heap.isIsolated(id));
  if (isolated.length === 0) return waysIn(heap.ids, heap.crossings);
  const risks = isolated.map((id) => heap.gripOf(id).risk);
  return [isolated[risks.indexOf(Math.min(...risks))]!];
}

function liftsOf(heap: Heap, order: number[]): Lift[] {
  return order.map((id) => {
    const { rest, under, moves, risk } = heap.lift(id);
    const { point, jawHeight, awkwardness } = heap.gripOf(id);
    heap = rest;
    const difficulty = rounded(1 - (1 - risk) * (1 - 0.6 * awkwardness), 2);
    const grip = point.map((px) => rounded(px, 1)) as Point;
    return { stick: id, difficulty, grip, jawHeight: rounded(jawHeight, 2), under, moves };
  });
}
