import { compareFrames, drawStages, findMarkers } from '../../contracts/subjects/index.ts';
import { loadTasks } from '../../lib/games/tasks.ts';
import { findMarkersIn } from '../../lib/imaging/markers/find-markers.ts';
import { frameTask, type VisionTask, visionTask } from '../../lib/imaging/see.ts';
import { compare } from './change/compare.ts';
import { inspect } from './inspect.ts';

/** What vision does for each of its subjects, in whichever process is asked to. */
export const loadVisionTasks = (): Promise<Map<string, VisionTask>> =>
  loadTasks('vision', [
    frameTask(findMarkers, (bytes) => findMarkersIn(bytes)),
    visionTask(compareFrames, (comparison, { load }) => compare(comparison, load)),
    visionTask(drawStages, async ({ frame, hints }, { load, store }) => ({
      frame,
      ...(await inspect(await load(frame), hints, store)),
    })),
  ]);
