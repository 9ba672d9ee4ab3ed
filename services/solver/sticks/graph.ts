import type { Crossing } from '../../../contracts/sticks/scene.ts';

/** Every stick that lies below `id`, directly or through others. */
function allBelow(id: number, crossings: Crossing[]): Set<number> {
  const below = new Set<number>();
  const visit = (from: number) => {
    for (const { top, bottom } of crossings) {
      if (top !== from || below.has(bottom)) continue;
      below.add(bottom);
      visit(bottom);
    }
  };
  visit(id);
  return below;
}

/** The groups in which each stick lies, through the others, on itself. They keep the order of `ids`. */
export function interwovenGroups(ids: number[], crossings: Crossing[]): number[][] {
  const below = new Map(ids.map((id) => [id, allBelow(id, crossings)]));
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
