import { distance, type Point } from './geometry.ts';

export const pathLength = (points: readonly Point[]): number =>
  points.slice(1).reduce((sum, point, index) => sum + distance(points[index]!, point), 0);

/** Orders stops for short travel from `start`: nearest neighbour, then 2-opt until no reversal helps. */
export function shortRoute<Stop extends { at: Point }>(start: Point, stops: readonly Stop[]): Stop[] {
  const route: Stop[] = [];
  const unvisited = new Set(stops);
  while (unvisited.size > 0) {
    const here = route.at(-1)?.at ?? start;
    const nearest = [...unvisited].reduce((best, stop) =>
      distance(here, stop.at) < distance(here, best.at) ? stop : best,
    );
    unvisited.delete(nearest);
    route.push(nearest);
  }

  // The route is open: after its last stop there is no leg to pay for.
  const leg = (from: Point, to: Stop | undefined) => (to ? distance(from, to.at) : 0);
  for (let improved = true; improved;) {
    improved = false;
    for (let first = 0; first < route.length; first++) {
      const entry = route[first - 1]?.at ?? start;
      for (let last = first + 1; last < route.length; last++) {
        const now = leg(entry, route[first]) + leg(route[last]!.at, route[last + 1]);
        const reversed = leg(entry, route[last]) + leg(route[first]!.at, route[last + 1]);
        if (reversed > now - 1e-6) continue;
        route.splice(first, last - first + 1, ...route.slice(first, last + 1).reverse());
        improved = true;
      }
    }
  }
  return route;
}
