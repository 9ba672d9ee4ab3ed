import { Failure } from '../../../contracts/messages/failure.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import type { Change, Comparison } from '../../../contracts/pictures/surroundings.ts';
import type { Picture } from '../../../lib/imaging/picture.ts';
import { contrast } from '../../../lib/imaging/pixels.ts';
import { findHand, isSkin } from './hand.ts';
import { difference, exposedLike, middleOf, pixelColour, thumbnailOf } from './thumbnail.ts';

const NOISE = 15;
const VISIBLE_CONTRAST = 0.2;
/** Less than the smallest piece of any game. */
const STILL_SHARE = 0.0005;
const CACHED_THUMBNAILS = 32;

const thumbnails = new Map<string, Picture>();

export const forgetThumbnails = (): void => thumbnails.clear();

/** Whether anything moves, and whether a hand has come. `loadOpenCv` must have run. */
export async function compare(
  { frame, previous, clear }: Comparison,
  load: (frame: Frame) => Promise<Buffer>,
): Promise<Change> {
  const now = await cached(frame, load);
  async function earlier(other: Frame): Promise<Picture> {
    const then = await cached(other, load);
    if (then.width === now.width && then.height === now.height) return then;
    throw new Failure('camera-fault', "The camera's pictures have changed their shape.");
  }
  return {
    ...(previous && movement(now, exposedLike(await earlier(previous), now))),
    hand: clear && findHand(now, await earlier(clear.frame), clear),
  };
}

/** Each picture is compared with the next, and a clear one with hundreds. */
async function cached(frame: Frame, load: (frame: Frame) => Promise<Buffer>): Promise<Picture> {
  const thumbnail = thumbnails.get(frame.id) ?? (await thumbnailOf(await load(frame)));
  thumbnails.delete(frame.id);
  thumbnails.set(frame.id, thumbnail);
  if (thumbnails.size > CACHED_THUMBNAILS) thumbnails.delete(thumbnails.keys().next().value!);
  return thumbnail;
}

function movement(now: Picture, then: Picture): Pick<Change, 'isStill' | 'movingSkin'> {
  const pixels = now.width * now.height;
  const changed: number[] = [];
  for (let pixel = 0; pixel < pixels; pixel++) {
    const [a, b] = [pixelColour(now, pixel), pixelColour(then, pixel)];
    if (difference(a, b) < NOISE) continue;
    const { tint, brightness } = contrast(a, b);
    if (Math.max(tint, brightness) > VISIBLE_CONTRAST) changed.push(pixel);
  }
  const skin = changed.filter((pixel) => isSkin(pixelColour(now, pixel)) || isSkin(pixelColour(then, pixel)));
  const isFew = ({ length }: number[]) => length < STILL_SHARE * pixels;
  return { isStill: isFew(changed), movingSkin: isFew(skin) ? undefined : middleOf(now, skin) };
}
