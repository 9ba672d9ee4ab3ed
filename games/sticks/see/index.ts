import { count } from '../../../contracts/jobs/narration.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { frameTask, OVERLAY_SIDE_PX, overlayTask, type See } from '../../../lib/imaging/see.ts';
import type { PileScene } from '../schemas/scene.ts';
import { drawSticksOverlay, readSticks, surveySticks } from '../subjects.ts';
import { pileOverlay } from './overlay.ts';
import { listen, PileTrace } from './probe.ts';
import { readPile } from './read.ts';
import { drawPile } from './stages.ts';
import { surveyPile } from './survey.ts';

export default {
  tasks: [
    frameTask(readSticks, async (bytes, { expected }) => ({ pile: await readPile(bytes, { expected }) })),
    frameTask(surveySticks, async (bytes, { area }) => ({ pile: await surveyPile(bytes, area) })),
    overlayTask(drawSticksOverlay, (bytes, { pile, plan }) => pileOverlay(bytes, pile, plan, OVERLAY_SIDE_PX)),
  ],
  async read(bytes, { game, corners }) {
    const pile = await (game && corners ? surveyPile(bytes, corners) : readPile(bytes, { expected: !!game }));
    if (!pile) throw new Failure('unknown-game', 'Nothing lies within those corners.');
    return pile;
  },
  describe: ({ sticks, crossings }) => `${count(sticks.length, 'stick')} with ${count(crossings.length, 'crossing')}`,
  stages: {
    title: 'As a pile of sticks',
    titles: { grid: 'Lines', classes: 'Crossings' },
    Trace: PileTrace,
    listen,
    draw: drawPile,
  },
} satisfies See<PileScene, PileTrace>;
