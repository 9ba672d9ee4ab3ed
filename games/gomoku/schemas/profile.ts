import { z } from 'zod';
import { Pose } from '../../../contracts/rig/motion.ts';
import { PlayArea } from '../../../contracts/rig/rig.ts';

/** The stones, and where the robot finds its own. They must lie as high as the board's surface. */
export const Stones = z
  .strictObject({
    heightMm: z.number().positive().max(30),
    tray: PlayArea.optional().describe('Where the camera looks for loose stones.'),
    feed: Pose.omit({ zMm: true }).strict().optional().describe('Where a stone always waits.'),
  })
  .refine(({ tray, feed }) => !tray !== !feed, 'needs either a tray or a feed');
export type Stones = z.infer<typeof Stones>;
