import { type Point, rounded } from '../../../contracts/geometry.ts';
import type { Lift, Pile, PilePlan } from '../../../contracts/sticks/scene.ts';
import { interwovenGroups, waysIn } from './graph.ts';
import { gripOf } from './grip.ts';
import { Heap } from './heap.ts';

/** At first; it narrows as the turns count for less. */
const BEAM = 12;
/** A risk counts for less the later it is run: by then the pile has been seen again, and may have shifted. */
const DISCOUNT = 0.95;
const HARM_WEIGHT = 0.1;

interface Line {
  heap: Heap;
  order: number[];
  cost: number;
}

export function planPile(pile: Pile): PilePlan {
  const heap = Heap.of(pile);
  const order = bestOrder(heap);
  const holdsDown = (id: number) => {
    const { under, moves } = heap.lift(id);
    return under.length === 0 && moves.length > 0;
  };
  return {
    order,
    lifts: liftsOf(pile, heap, order),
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
      const isolated = heap.ids.find((id) => heap.isIsolated(id));
      for (const id of isolated === undefined ? waysIn(heap.ids, heap.crossings) : [isolated]) {
        const { rest, risk, harm } = heap.lift(id);
        const line = { heap: rest, order: [...order, id], cost: cost + DISCOUNT ** turn * (risk + HARM_WEIGHT * harm) };
        const left = rest.ids.join();
        if (line.cost < (cheapest.get(left)?.cost ?? Infinity)) cheapest.set(left, line);
      }
    }
    lines = [...cheapest.values()].sort((a, b) => a.cost - b.cost).slice(0, Math.ceil(BEAM * DISCOUNT ** turn));
  }
  return lines[0]!.order;
}

function liftsOf({ sticks }: Pile, heap: Heap, order: number[]): Lift[] {
  return order.map((id) => {
    const { rest, under, moves, risk } = heap.lift(id);
    heap = rest;
    const { point, awkwardness } = gripOf(
      sticks.find((stick) => stick.id === id)!,
      sticks.filter((stick) => rest.ids.includes(stick.id)),
    );
    const difficulty = rounded(1 - (1 - risk) * (1 - 0.6 * awkwardness), 2);
    return { stick: id, difficulty, grip: point.map((px) => rounded(px, 1)) as Point, under, moves };
  });
}
