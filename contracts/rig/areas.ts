// The console loads this file, so it holds no schema.
import type { Point } from '../messages/geometry.ts';
import type { Pose } from './motion.ts';
import type { PlayArea } from './rig.ts';

export const middleOf = ({ xMm, yMm }: PlayArea): Point => [(xMm[0] + xMm[1]) / 2, (yMm[0] + yMm[1]) / 2];

export const sidesOf = ({ xMm, yMm }: PlayArea): Point => [xMm[1] - xMm[0], yMm[1] - yMm[0]];

/** From two opposite corners. */
export function areaBetween(first: Pose, second: Pose): PlayArea {
  const span = (axis: 'xMm' | 'yMm') => [first[axis], second[axis]].sort((a, b) => a - b) as Point;
  return { xMm: span('xMm'), yMm: span('yMm') };
}
