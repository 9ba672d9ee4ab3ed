import { Failure } from '../../../contracts/messages/failure.ts';
import { NextQuestion, type PhoneReport } from '../../../contracts/rig/phone.ts';
import { hearPhone, openPhonePage } from '../../../contracts/subjects/index.ts';
import { requestFor } from '../../../lib/phone/answering.ts';
import type { Simulation } from '../../../lib/simulation/facet.ts';
import { requireProgram } from '../../../lib/system/programs.ts';
import { puzzleNames } from '../schemas/names.ts';
import { judgeTable } from '../subjects.ts';
import { Display } from './dozing.ts';
import { programOf } from './puzzle-app.ts';
import { phoneScenery, type PhoneView } from './phone/scenery.ts';
import { dealPuzzle, PhoneTable } from './tabletop.ts';

/** One display serves every deal. */
let display: Display;

export default {
  deal: (deal) => dealPuzzle(display, deal),
  scenery: phoneScenery,
  defaults: ({ simMissedTaps }) => ({ faults: { missedTapRate: simMissedTaps } }),
  prepare() {
    requireProgram('Xvfb');
    puzzleNames().forEach(programOf);
  },
  start({ bus, settings: { rig }, fail, using }) {
    display = new Display(() => fail(new Failure('internal', "The phone's display server ended.")));
    const withPhone = <T>(use: (phone: PhoneTable) => T | Promise<T>) =>
      using((tabletop) => {
        if (tabletop instanceof PhoneTable) return use(tabletop);
        throw new Failure('unsupported', 'No phone lies on the simulated bed; deal a puzzle first.');
      });
    bus.serve(judgeTable, { rig }, () => withPhone(async (phone) => ({ solved: await phone.isSolved() })));
    bus.serve(openPhonePage, { rig }, (page) =>
      withPhone((phone) => {
        async function exchange(report: PhoneReport) {
          if ('forRig' in page) return bus.call(hearPhone, {}, { rig: page.forRig, ...report });
          return NextQuestion.strict().parse(await (await fetch(...requestFor(page.link, report))).json());
        }
        // The planner notices a page that has gone, and says so.
        phone.openPage(exchange).catch(() => undefined);
        return {};
      }),
    );
  },
} satisfies Simulation<PhoneView, { simMissedTaps: number }>;
