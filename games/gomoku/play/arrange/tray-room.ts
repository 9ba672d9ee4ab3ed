import { distance, type Point } from '../../../../contracts/messages/geometry.ts';
import type { PlayArea } from '../../../../contracts/rig/rig.ts';

const STEP_MM = 1;
/** To the neighbours and the tray's wall. The first is enough for the errors of picking and placing. */
const [LEAST_GAP_MM, AMPLE_GAP_MM] = [1, 2];

/** The first ample place from one end, so that stones lie close; or else the roomiest, if that will do. */
export function roomInTray({ xMm, yMm }: PlayArea, taken: Point[], diameterMm: number): Point | undefined {
  const insetMm = diameterMm / 2 + LEAST_GAP_MM;
  let [best, bestGapMm] = [undefined as Point | undefined, LEAST_GAP_MM];
  for (let x = xMm[0] + insetMm; x <= xMm[1] - insetMm; x += STEP_MM) {
    for (let y = yMm[0] + insetMm; y <= yMm[1] - insetMm; y += STEP_MM) {
      const gapMm = Math.min(...taken.map((other) => distance([x, y], other))) - diameterMm;
      if (gapMm >= AMPLE_GAP_MM) return [x, y];
      if (gapMm >= bestGapMm) [best, bestGapMm] = [[x, y], gapMm];
    }
  }
  return best;
}
