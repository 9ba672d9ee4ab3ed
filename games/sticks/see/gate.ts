// Holds the rods that were traced against those that the network sees, since a line on a board traces as well as a stick.
import type { Point } from '../../../contracts/messages/geometry.ts';
import { median, quantile, range } from '../../../lib/geometry/statistics.ts';
import { runsOff } from './doubts.ts';
import type { Surface } from './pixels/surface.ts';
import { lengthOf, placeOn, type Rod } from './rods/rod.ts';

/** The network's probability that a rod lies at a point of the surface. */
export type Belief = (at: Point) => number;

export const LIKELY = 0.5;
const UNLIKELY = 0.15;
const STATIONS = 20;
/** Times the usual length: what sticks that the network doubts may measure, and still be of the same set. */
const ALIKE = [0.7, 1.3] as const;

/** Where it is surer, as the network knows a stick better by its ends and crossings than along its middle. */
const beliefIn = (belief: Belief, rod: Rod) =>
  quantile(
    range(STATIONS).map((at) => belief(placeOn(rod, rod.from + ((at + 0.5) * lengthOf(rod)) / STATIONS))),
    0.8,
  );

export const areAllLikely = (rods: Rod[], belief: Belief): boolean =>
  rods.every((rod) => beliefIn(belief, rod) > LIKELY);

/** Without seams, edges of the table and the like; none, if most of the rest are such lines too. */
export function believed(surface: Surface, rods: Rod[], belief: Belief): Rod[] {
  const beliefs = rods.map((rod) => beliefIn(belief, rod));
  const sure = rods.filter((_, at) => beliefs[at]! > LIKELY);
  if (sure.length === 0) return [];
  const usual = median(sure.map(lengthOf));
  const isAlike = (rod: Rod) => lengthOf(rod) > ALIKE[0] * usual && lengthOf(rod) < ALIKE[1] * usual;
  const kept = rods.filter(
    (rod, at) => beliefs[at]! > LIKELY || (!runsOff(surface, rod) && (beliefs[at]! > UNLIKELY || isAlike(rod))),
  );
  return 2 * sure.length >= kept.length ? kept : [];
}
