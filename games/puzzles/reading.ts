import { aboutFrame } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { Bus } from '../../lib/bus/bus.ts';
import type { Hints, Scene } from './schemas/scene.ts';
import { readFrame, settleScene } from './subjects.ts';

/** The puzzle in a frame, as vision reads it and the rules confirm it. A refusal's doubt names the frame. */
export async function readPuzzle(
  { bus, address = {}, signal }: { bus: Bus; address?: { rig?: string; job?: string }; signal?: AbortSignal },
  frame: Frame,
  hints: Hints,
): Promise<Scene> {
  try {
    const { scene } = await bus.call(readFrame, address, { frame, hints }, { signal });
    return hints.id ? scene : (await bus.call(settleScene, address, { scene }, { signal })).scene;
  } catch (error) {
    throw aboutFrame(error, frame);
  }
}
