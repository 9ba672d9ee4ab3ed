import type { Habits } from '../play/habits.ts';
import { strayTap } from '../play/probes.ts';
import { isLastTouch, isSameSpot } from '../play/tap-plan.ts';
import { centreOf } from '../rules/grid.ts';
import { GAP, parseId } from './rules.ts';

export default (): Partial<Habits> => ({
  hints: ({ game, width, height, corners }) => ({ game, size: { width, height }, near: { width, height, corners } }),
  batch: 12,
  wasHeld: undefined,
  // One missed tap spoils all that follow, and a second tap, on the gap, does no harm. After the last comes a dialog.
  adapt: (spots, { left }) => spots.map((spot) => ({ ...spot, taps: isLastTouch(left) ? 1 : 2 })),
  landed(probe, before, { scene }) {
    if (scene.id === before.scene.id) return false;
    if (isSameSpot(centreOf(scene, parseId(scene.id).tiles.indexOf(GAP)), probe)) return true;
    throw strayTap(probe);
  },
});
