import { frameTask, OVERLAY_SIDE_PX, overlayTask, type See, visionTask } from '../../../lib/imaging/see.ts';
import type { Scene } from '../schemas/scene.ts';
import { checkScreen, drawOverlay, readFrame } from '../subjects.ts';
import { overlay } from './overlay.ts';
import { listen, PuzzleTrace } from './probe.ts';
import { readPicture } from './read.ts';
import { compareScreens } from './screen-check.ts';
import { drawPuzzle } from './stages.ts';

export default {
  tasks: [
    frameTask(readFrame, async (bytes, { hints }) => ({ scene: await readPicture(bytes, hints) })),
    visionTask(checkScreen, (query, { load }) => compareScreens(query, load)),
    overlayTask(drawOverlay, (bytes, { scene, decision }) => overlay(bytes, scene, decision, OVERLAY_SIDE_PX)),
  ],
  read: (bytes, hints) => readPicture(bytes, hints),
  describe: ({ game, id }) => `${game} ${id}`,
  stages: { reader: 'puzzle', title: 'As a puzzle', Trace: PuzzleTrace, listen, draw: drawPuzzle },
} satisfies See<Scene, PuzzleTrace>;
