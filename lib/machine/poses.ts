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
