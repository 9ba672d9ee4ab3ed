// Whether the first tap of a round did what it should.
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Stage } from './habits.ts';
import { isSameSpot, placeName, touchesOf } from './tap-plan.ts';

export const strayTap = (probe: Point) =>
  new Failure(
    'no-progress',
    `A tap aimed at ${placeName(probe)} changed another cell; check the rig's calibration, then resume.`,
  );

export function landedWithin(mayChange: Point[], probe: Point, before: Stage, after: Stage): boolean {
  const elsewhere = ({ left }: Stage) =>
    left
      .filter(({ inGrid }) => !mayChange.some((place) => isSameSpot(place, inGrid)))
      .map(({ inGrid, taps, isLong, key }) => [inGrid, taps, isLong, key].join())
      .sort()
      .join();
  const there = ({ left }: Stage) => touchesOf(left.filter(({ inGrid }) => isSameSpot(inGrid, probe)));
  // In many puzzles one touch changes what is best to do elsewhere.
  if (there(after) < there(before)) return true;
  if (elsewhere(before) !== elsewhere(after)) throw strayTap(probe);
  return false;
}

export const isSameScene = ({ scene: one }: Stage, { scene: other }: Stage): boolean =>
  one.id === other.id && String(one.marks) === String(other.marks);

/** A tap that lands leaves one tap less to make there, and one that misses leaves as many. */
export function wasHeld(probe: Point, before: Stage, after: Stage): boolean {
  const [was, is] = [before, after].map(({ left }) => left.find(({ inGrid }) => isSameSpot(inGrid, probe)));
  if (!was || was.isLong || was.to) return false;
  return is?.isLong === true || ![was.taps - 1, was.taps].includes(is?.taps ?? 0);
}
