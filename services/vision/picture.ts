import sharp, { type Sharp } from 'sharp';
import { Failure, messageOf } from '../../contracts/failure.ts';
import type { PictureSize } from '../../contracts/scene.ts';
import { looksLikePicture } from './signatures.ts';

const MAX_MEGAPIXELS = 120;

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
export async function decodePicture(bytes: Buffer, maxSidePx: number, keptSidePx = maxSidePx): Promise<Picture> {
  if (!looksLikePicture(bytes)) {
    throw new Failure('not-an-image', 'This is not a picture; JPEG, PNG, WebP, GIF, TIFF and AVIF can be read.');
  }
  try {
    return await decode(
      sharp(bytes, { autoOrient: true, failOn: 'error', limitInputPixels: false }),
      maxSidePx,
      keptSidePx,
    );
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = messageOf(error).replace(/[:\s]*(\n.*)?$/s, '');
    throw new Failure('not-an-image', `The picture is damaged, or in a format that cannot be read (${cause}).`);
  }
}

async function decode(image: Sharp, maxSidePx: number, keptSidePx: number): Promise<Picture> {
  const { width: widthPx, height: heightPx } = (await image.metadata()).autoOrient;
  if (widthPx * heightPx > MAX_MEGAPIXELS * 1e6) {
    throw new Failure('too-large', `The picture is ${widthPx}x${heightPx}; the limit is ${MAX_MEGAPIXELS} megapixels.`);
  }
  const sidePx = Math.max(widthPx, heightPx) > keptSidePx ? maxSidePx : keptSidePx;
  const { data, info } = await image
    .resize(sidePx, sidePx, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  return { original: { widthPx, heightPx }, scale: width / widthPx, width, height, rgb: data };
}
