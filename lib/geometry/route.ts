import { distance, type Point } from '../../contracts/messages/geometry.ts';

export const pathLength = (points: readonly Point[]): number =>
  points.slice(1).reduce((sum, point, index) => sum + distance(points[index]!, point), 0);

/** The last stop has no leg to pay for. */
const leg = (from: Point, to: Point | undefined) => (to ? distance(from, to) : 0);

/** Puts one stop where it costs the least detour, and tells whether that is another place. */
function movedElsewhere(start: Point, route: { at: Point }[], index: number): boolean {
  const [stop] = route.splice(index, 1);
  const detourAt = (place: number) => {
    const before = route[place - 1]?.at ?? start;
    return leg(before, stop!.at) + leg(stop!.at, route[place]?.at) - leg(before, route[place]?.at);
  };
  let [best, least] = [index, detourAt(index) - 1e-6];
  for (let place = 0; place <= route.length; place++) {
    const detour = detourAt(place);
    if (detour < least) [best, least] = [place, detour];
  }
  route.splice(best, 0, stop!);
  return best !== index;
}

/** Orders stops for short travel: nearest neighbour, then reversals and moves of one stop, until none helps or `isLate`. */
export function shortRoute<Stop extends { at: Point }>(
  start: Point,
  stops: readonly Stop[],
  isLate = () => false,
): Stop[] {
  const route: Stop[] = [];
  for (const unvisited = [...stops]; unvisited.length > 0;) {
    const here = route.at(-1)?.at ?? start;
    let [nearest, shortest] = [0, Infinity];
    for (let index = 0; index < unvisited.length; index++) {
      const length = leg(here, unvisited[index]!.at);
      if (length < shortest) [nearest, shortest] = [index, length];
    }
    route.push(...unvisited.splice(nearest, 1));
  }

  for (let improved = true; improved;) {
    improved = false;
    for (let first = 0; first < route.length && !isLate(); first++) {
      const entry = route[first - 1]?.at ?? start;
      for (let last = first + 1; last < route.length; last++) {
        const head = route[first]!.at;
        const tail = route[last]!.at;
        const exit = route[last + 1]?.at;
        if (leg(entry, tail) + leg(head, exit) > leg(entry, head) + leg(tail, exit) - 1e-6) continue;
        route.splice(first, last - first + 1, ...route.slice(first, last + 1).reverse());
        improved = true;
      }
      if (movedElsewhere(start, route, first)) improved = true;
    }
  }
  return route;
}
