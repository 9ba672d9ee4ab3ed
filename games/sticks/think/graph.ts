import type { Crossing } from '../schemas/scene.ts';

/** Every stick that lies below `id`, directly or through others. */
function allBelow(id: number, liesOn: Map<number, number[]>): Set<number> {
  const below = new Set(liesOn.get(id));
  for (const from of below) for (const next of liesOn.get(from)!) below.add(next);
  return below;
}

/** The groups in which each stick lies, through the others, on itself. They keep the order of `ids`. */
export function interwovenGroups(ids: number[], crossings: Crossing[]): number[][] {
  const liesOn = new Map(ids.map((id): [number, number[]] => [id, []]));
  for (const { top, bottom } of crossings) liesOn.get(top)!.push(bottom);
  const below = new Map(ids.map((id) => [id, allBelow(id, liesOn)]));
  return ids
    .map((id) => ids.filter((other) => below.get(id)!.has(other) && below.get(other)!.has(id)))
    .filter((group, index) => group[0] === ids[index]);
}

/** The sticks that nothing lies on; failing those, the members of the rings that nothing else lies on. */
export function waysIn(ids: number[], crossings: Crossing[]): number[] {
  const covered = new Set(crossings.map(({ bottom }) => bottom));
  const free = ids.filter((id) => !covered.has(id));
  if (free.length > 0) return free;
  return interwovenGroups(ids, crossings)
    .filter((group) => crossings.every(({ top, bottom }) => group.includes(top) || !group.includes(bottom)))
    .flat();
}

/** Those of `ids` that the fewest sticks lie on come first. */
export function leastCoveredFirst(ids: number[], crossings: Crossing[]): number[] {
  const covers = new Map<number, number>();
  for (const { bottom } of crossings) covers.set(bottom, (covers.get(bottom) ?? 0) + 1);
  return ids.toSorted((one, other) => (covers.get(one) ?? 0) - (covers.get(other) ?? 0));
}

export const crossingsWithout = (id: number, crossings: Crossing[]): Crossing[] =>
  crossings.filter(({ top, bottom }) => top !== id && bottom !== id);

/** An order from the crossings alone, which takes no time to speak of. */
export function orderFromTheTop(ids: number[], crossings: Crossing[]): number[] {
  if (ids.length === 0) return [];
  const first = leastCoveredFirst(waysIn(ids, crossings), crossings)[0]!;
  const others = ids.filter((id) => id !== first);
  return [first, ...orderFromTheTop(others, crossingsWithout(first, crossings))];
}
