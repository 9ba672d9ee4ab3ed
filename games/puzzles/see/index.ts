import { frameTask, OVERLAY_SIDE_PX, overlayTask, type See, visionTask } from '../../../lib/imaging/see.ts';
import { gridStages } from '../../../lib/imaging/stages/grid-stages.ts';
import type { Scene } from '../schemas/scene.ts';
import { checkScreen, drawOverlay, readFrame } from '../subjects.ts';
import { overlay } from './overlay/overlay.ts';
import { readPicture } from './read.ts';
import { compareScreens } from './screen-check.ts';

export default {
  tasks: [
    frameTask(readFrame, async (bytes, { hints }) => ({ scene: await readPicture(bytes, hints) })),
    visionTask(checkScreen, (query, { load }) => compareScreens(query, load)),
    overlayTask(drawOverlay, (bytes, { scene, decision, hint }) =>
      overlay(bytes, scene, decision, OVERLAY_SIDE_PX, hint),
    ),
  ],
  read: (bytes, hints) => readPicture(bytes, hints),
  describe: ({ game, id }) => `${game} ${id}`,
  stages: gridStages('puzzle', 'As a puzzle'),
} satisfies See<Scene>;
