import { centreOf, type Habits, twice } from '../kit/index.ts';
import { strayTap } from '../play/probes.ts';
import { isSameSpot } from '../play/tap-plan.ts';
import { GAP, parseId } from './rules.ts';

export default (): Partial<Habits> => ({
  batch: 12,
  // One missed tap spoils all that follow, and a second tap, on the gap, does no harm.
  adapt: twice,
  landed(probe, before, { scene }) {
    if (scene.id === before.scene.id) return false;
    if (isSameSpot(centreOf(scene, parseId(scene.id).tiles.indexOf(GAP)), probe)) return true;
    throw strayTap(probe);
  },
});
