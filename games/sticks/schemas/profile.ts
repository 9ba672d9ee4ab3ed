import { z } from 'zod';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { Pose } from '../../../contracts/rig/motion.ts';
import { isInArea, PlayArea, type RigGeometry } from '../../../contracts/rig/rig.ts';

/** Where a pile of sticks lies, and where the robot drops them. */
export const StickPlaces = z
  .strictObject({
    mat: PlayArea.describe('A plain part of the table. The camera reads nothing outside it.'),
    bin: Pose.omit({ zMm: true })
      .extend({ degrees: z.number().default(0).describe('The way that a stick points when it is dropped.') })
      .strict(),
  })
  .refine(({ bin, mat }) => !isInArea(bin, mat), { path: ['bin'], error: 'must lie outside the mat' });
export type StickPlaces = z.infer<typeof StickPlaces>;

/** The bed's markers lie in front of the mat, and the sticks are dropped behind it, where the head also waits. */
export function placesOn([widthMm, depthMm]: Point) {
  const bin = { xMm: widthMm / 2, yMm: depthMm - 8 };
  return { look: { ...bin, zMm: 30 }, sticks: { mat: { xMm: [2, widthMm - 2], yMm: [42, depthMm - 26] }, bin } };
}

export type StickGeometry = RigGeometry & { sticks?: StickPlaces };
