import { z } from 'zod';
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

export type StickGeometry = RigGeometry & { sticks?: StickPlaces };
