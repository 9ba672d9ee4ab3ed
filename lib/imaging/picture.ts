import { Failure } from '../../contracts/messages/failure.ts';
import { isConvexClockwise, type Quad } from '../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import { withPicture } from '../decoding/pictures.ts';

export interface Picture {
  /** After EXIF rotation, before shrinking. */
  original: PictureSize;
  /** Working pixels per original pixel. */
  scale: number;
  width: number;
  height: number;
  rgb: Buffer;
}

/** Upright, opaque, 8-bit sRGB, and shrunk to `maxSidePx` if it is longer than `keptSidePx`. */
export function decodePicture(bytes: Buffer, maxSidePx: number, keptSidePx = maxSidePx): Promise<Picture> {
  return withPicture(bytes, async (image, original) => {
    const sidePx = Math.max(original.widthPx, original.heightPx) > keptSidePx ? maxSidePx : keptSidePx;
    const { data, info } = await image
      .resize(sidePx, sidePx, { fit: 'inside', withoutEnlargement: true })
      .toColourspace('srgb')
      .raw()
      .toBuffer({ resolveWithObject: true });
    const { width, height } = info;
    return { original, scale: width / original.widthPx, width, height, rgb: data };
  });
}

export function checkCorners(corners: Quad, { widthPx, heightPx }: PictureSize): void {
  if (corners.some(([x, y]) => x < 0 || y < 0 || x > widthPx || y > heightPx)) {
    throw new Failure('bad-input', `A corner lies outside the picture, which is ${widthPx}x${heightPx}.`);
  }
  if (!isConvexClockwise(corners)) throw new Failure('bad-input', 'The corners must run clockwise from the top left.');
}
