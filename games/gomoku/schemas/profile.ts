import { z } from 'zod';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { Pose } from '../../../contracts/rig/motion.ts';
import { PlayArea } from '../../../contracts/rig/rig.ts';
import { trayOn, usualHeightOf } from '../rules/layout.ts';

/** The stones, and where the robot finds its own. They must lie as high as the board's surface. */
export const Stones = z
  .strictObject({
    heightMm: z.number().positive().max(30),
    tray: PlayArea.optional().describe('Where the camera looks for loose stones.'),
    feed: Pose.omit({ zMm: true }).strict().optional().describe('Where a stone always waits.'),
  })
  .refine(({ tray, feed }) => !tray !== !feed, 'needs either a tray or a feed');
export type Stones = z.infer<typeof Stones>;

/** As on the sheet that "tablehand board" prints for this bed. The head waits over the tray, clear of the board. */
export function placesOn(bedMm: Point) {
  const tray = trayOn(bedMm);
  const look = { xMm: bedMm[0] / 2, yMm: (tray.yMm[0] + tray.yMm[1]) / 2, zMm: 20 };
  return { look, stones: { heightMm: usualHeightOf(), tray } };
}
