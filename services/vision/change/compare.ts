import { Failure } from '../../../contracts/failure.ts';
import type { Frame } from '../../../contracts/scene.ts';
import type { Change, Comparison } from '../../../contracts/surroundings.ts';
import type { Picture } from '../picture.ts';
import { contrast } from '../pixels.ts';
import { findHand } from './hand.ts';
import { exposedLike, pixelColour, thumbnailOf } from './thumbnail.ts';

const VISIBLE_CONTRAST = 0.2;
/** Less than the smallest stone. */
const STILL_SHARE = 0.0005;

/** Whether anything moves, and whether a hand has come. `loadOpenCv` must have run. */
export async function compare(
  { frame, previous, clear }: Comparison,
  load: (frame: Frame) => Promise<Buffer>,
): Promise<Change> {
  const now = await thumbnailOf(await load(frame));
  async function earlier(other: Frame): Promise<Picture> {
    const then = await thumbnailOf(await load(other));
    if (then.width === now.width && then.height === now.height) return then;
    throw new Failure('camera-fault', "The camera's pictures have changed their shape.");
  }
  return {
    isStill: previous && isStill(now, exposedLike(await earlier(previous), now)),
    hand: clear && findHand(now, await earlier(clear.frame), clear),
  };
}

function isStill(now: Picture, then: Picture): boolean {
  const pixels = now.width * now.height;
  let changed = 0;
  for (let pixel = 0; pixel < pixels; pixel++) {
    const { tint, brightness } = contrast(pixelColour(now, pixel), pixelColour(then, pixel));
    if (Math.max(tint, brightness) > VISIBLE_CONTRAST) changed++;
  }
  return changed < STILL_SHARE * pixels;
}
