import { between, distance, type Point, rounded } from '../../contracts/messages/geometry.ts';
import type { Stop } from '../../contracts/rig/measured.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import type { RigGeometry } from '../../contracts/rig/rig.ts';

const SIDE = 5;
/** Leaves room for the steps that a machine may lose on the way. */
const INSET = 0.08;
const RISES_MM = [12, 24];
/** Longer than any backlash, and too short to lose steps on. */
const WIGGLE_MM = 3;
const LEAVING_MM = [10, 25, 45];

/** A machine in front of its camera: a rig's, or a simulated one with no lab. */
export interface Walker {
  geometry: RigGeometry;
  /** Moves, and notes what the camera then sees. */
  stopAt(target: Partial<Pose>, purpose: string): Promise<Stop>;
}

/** The head hides what it touches, and its marker may be out of view there, so it is watched as it leaves. */
export async function leaveMarker(walker: Walker, within = ([xMm, yMm]: Point) => ({ xMm, yMm })): Promise<Stop[]> {
  const { geometry } = walker;
  const purpose = 'leave the bed marker';
  const above = await walker.stopAt({ zMm: geometry.homing.liftMm }, purpose);
  const stops = [above];
  for (const point of towardsMiddle(geometry, [above.pose.xMm, above.pose.yMm], LEAVING_MM)) {
    stops.push(await walker.stopAt(within(point), purpose));
  }
  return stops;
}

/** From above `start`, to the middle of the play area, and then over all of it. */
export async function walkGrid(
  walker: Walker,
  start: Pose,
  onStop?: (grid: Stop[], total: number) => void,
): Promise<Stop[]> {
  const { geometry } = walker;
  const itinerary = [{ ...start, zMm: geometry.homing.liftMm }, ...gridItinerary(geometry)];
  const grid: Stop[] = [];
  for (const pose of itinerary) {
    grid.push(await walker.stopAt(pose, `calibrate, point ${grid.length + 1} of ${itinerary.length}`));
    onStop?.(grid, itinerary.length);
  }
  return grid;
}

/** A point of the play area, by shares of its width and depth. */
function inArea({ playArea, travel }: RigGeometry, across: number, along: number): Point {
  const { xMm, yMm } = playArea ?? travel;
  return [xMm[0] + across * (xMm[1] - xMm[0]), yMm[0] + along * (yMm[1] - yMm[0])];
}

export const middleOf = (geometry: RigGeometry): Point => inArea(geometry, 0.5, 0.5);

const poseAt = ([x, y]: Point, zMm: number): Pose => ({ xMm: rounded(x, 2), yMm: rounded(y, 2), zMm });

/** A grid at the height that clears the bed. Rises show the parallax, and wiggles the backlash. */
export function gridItinerary(geometry: RigGeometry): Pose[] {
  const { liftMm } = geometry.homing;
  const rises = new Set(RISES_MM.map((mm) => Math.min(liftMm + mm, geometry.travel.zMm[1])));
  rises.delete(liftMm);
  const share = (index: number) => INSET + ((1 - 2 * INSET) * index) / (SIDE - 1);
  const [x, y] = middleOf(geometry);
  const poses = [0, 1, 0, 1, 0, 1, 0].map((out) => poseAt([x + out * WIGGLE_MM, y + out * WIGGLE_MM], liftMm));
  for (let row = 0; row < SIDE; row++) {
    for (let step = 0; step < SIDE; step++) {
      const column = row % 2 === 0 ? step : SIDE - 1 - step;
      const point = inArea(geometry, share(column), share(row));
      const isInner = row % 2 === 1 && column % 2 === 1;
      poses.push(...[liftMm, ...(isInner ? rises : [])].map((zMm) => poseAt(point, zMm)));
    }
  }
  return poses;
}

/** Points on the way to the middle, where the markers are surest to be in view. */
export function towardsMiddle(geometry: RigGeometry, from: Point, distancesMm: number[]): Point[] {
  const middle = middleOf(geometry);
  // From the middle itself, any direction will do to get out of a reflection.
  const aim = distance(from, middle) > Math.max(...distancesMm) / 2 ? middle : inArea(geometry, INSET, 0.5);
  const length = distance(from, aim);
  return distancesMm.map((mm) => between(from, aim, Math.min(mm / length, aim === middle ? 2 : 1)));
}
