import { cellAt, centreOf } from '../rules/grid.ts';
import type { Habits } from '../play/habits.ts';
import { landedWithin } from '../play/probes.ts';
import { parseId } from './rules.ts';

/** A touch changes both halves of a domino, so the next may be due on the other. */
export default (): Partial<Habits> => ({
  landed(probe, before, after) {
    const { scene } = before;
    const other = centreOf(scene, parseId(scene.id).partners[cellAt(scene, probe)!]!);
    return landedWithin([probe, other], probe, before, after);
  },
});
