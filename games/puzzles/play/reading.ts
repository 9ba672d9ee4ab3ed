import { aboutFrame } from '../../../contracts/messages/failure.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import type { Caller } from '../../../lib/table/table.ts';
import type { Hints, Scene } from '../schemas/scene.ts';
import { readFrame, settleScene } from '../subjects.ts';

/** The puzzle in a frame, as vision reads it and the rules confirm it. A refusal's doubt names the frame. */
export async function readPuzzle(call: Caller, frame: Frame, hints: Hints): Promise<Scene> {
  try {
    const { scene } = await call(readFrame, { frame, hints });
    return hints.id ? scene : (await call(settleScene, { scene })).scene;
  } catch (error) {
    throw aboutFrame(error, frame);
  }
}
