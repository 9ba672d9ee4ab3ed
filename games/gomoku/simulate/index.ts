import type { Simulation } from '../../../lib/simulation/facet.ts';
import { BED_MM } from '../../../lib/simulation/mechanics.ts';
import { DEFAULT_SIZE } from '../rules/board.ts';
import { layOut } from '../rules/layout.ts';
import type { BoardSettings } from './fields.ts';
import { boardScenery, type BoardView } from './scenery.ts';
import { STONE_HEIGHT_MM } from './stones.ts';
import { dealBoard } from './tabletop.ts';

export default {
  deal: dealBoard,
  scenery: boardScenery,
  defaults: ({ simFailedPicks, simDrops, simSupply }) => ({
    faults: { failedPickRate: simFailedPicks, dropRate: simDrops },
    deal: { supply: simSupply },
  }),
  fit({ tool }, { simFirmware, simSupply }) {
    const [xMm, yMm] = layOut({ size: DEFAULT_SIZE, bedMm: [BED_MM, BED_MM] }).feed;
    return {
      ...(simFirmware === 'grbl' && { tool: { ...tool, on: 'M8', off: 'M9' } }),
      ...(simSupply === 'feed' && { stones: { heightMm: STONE_HEIGHT_MM, feed: { xMm, yMm } } }),
    };
  },
} satisfies Simulation<BoardView, BoardSettings>;
