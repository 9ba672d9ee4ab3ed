import type { Simulation } from '../../../lib/simulation/facet.ts';
import { pileScenery, type PileView } from './scenery.ts';

export default {
  // The physics is slow to load, and the camera's thread has no use for it.
  deal: async (deal) => (await import('./tabletop.ts')).dealPile(deal),
  scenery: pileScenery,
  // Only the virtual Marlin has the gripper's two servos. With another firmware, a person lifts.
  fit: (_, { simFirmware }, { tool }) => (simFirmware === 'marlin' ? {} : { tool }),
} satisfies Simulation<PileView>;
