import { AXES, type Pose } from '../../contracts/rig/motion.ts';

export const axesOf = (part: Partial<Pose>): (keyof Pose)[] => AXES.filter((axis) => part[axis] !== undefined);

export const withTarget = (from: Pose, { xMm = from.xMm, yMm = from.yMm, zMm = from.zMm }: Partial<Pose>): Pose => ({
  xMm,
  yMm,
  zMm,
});

/** The target that lies at this offset, in the offset's axes alone. */
export const offsetBy = (from: Pose, offset: Partial<Pose>): Partial<Pose> =>
  Object.fromEntries(axesOf(offset).map((axis) => [axis, from[axis] + offset[axis]!]));

export const lengthBetween = (a: Pose, b: Pose): number => Math.hypot(...AXES.map((axis) => b[axis] - a[axis]));

/** Whether the way turns by less than about a degree at the second place. */
export function isStraightOn(first: Pose, second: Pose, third: Pose): boolean {
  const along = AXES.reduce((sum, axis) => sum + (second[axis] - first[axis]) * (third[axis] - second[axis]), 0);
  return along > 0.9998 * lengthBetween(first, second) * lengthBetween(second, third);
}
