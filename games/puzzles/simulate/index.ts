import { Failure } from '../../../contracts/messages/failure.ts';
import type { Simulation } from '../../../lib/simulation/facet.ts';
import { requireProgram } from '../../../lib/system/programs.ts';
import { puzzleNames } from '../schemas/names.ts';
import { judgeTable } from '../subjects.ts';
import { Desktop } from './desktop.ts';
import { programOf } from './puzzle-app.ts';
import { phoneScenery, type PhoneView } from './scenery.ts';
import { dealPuzzle, PhoneTable } from './tabletop.ts';

/** One display serves every deal. */
let desktop: Desktop;

export default {
  deal: (deal) => dealPuzzle(desktop, deal),
  scenery: phoneScenery,
  defaults: ({ simMissedTaps }) => ({ faults: { missedTapRate: simMissedTaps } }),
  prepare() {
    requireProgram('Xvfb');
    puzzleNames().forEach(programOf);
  },
  async start({ bus, settings: { rig }, onShutdown, fail, using }) {
    desktop = await Desktop.start();
    onShutdown(() => desktop.close());
    desktop.server.on('exit', () => fail(new Failure('internal', "The phone's display server ended.")));
    bus.serve(judgeTable, { rig }, () =>
      using(async (tabletop) => {
        if (tabletop instanceof PhoneTable) return { solved: await tabletop.isSolved() };
        throw new Failure('unsupported', 'No phone lies on the simulated bed; deal a puzzle first.');
      }),
    );
  },
} satisfies Simulation<PhoneView, { simMissedTaps: number }>;
