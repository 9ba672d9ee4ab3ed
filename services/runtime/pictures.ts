// The way from a user's bytes to sharp, which would also take SVG and pictures of any size.
import sharp, { type Sharp } from 'sharp';
import { Failure, messageOf } from '../../contracts/failure.ts';
import type { PictureSize } from '../../contracts/scene.ts';
import { formatOf, notAPicture, refuseHugePicture } from './picture-formats.ts';

/** Hands `use` the picture upright and opaque. What goes wrong in there is put down to the file. */
export async function withPicture<T>(bytes: Buffer, use: (image: Sharp, size: PictureSize) => T | Promise<T>) {
  const format = formatOf(bytes);
  if (!format) throw notAPicture();
  try {
    const image = sharp(await withoutHeic(bytes), { autoOrient: true, failOn: 'error', limitInputPixels: false });
    const size = (await image.metadata()).autoOrient;
    refuseHugePicture(format, size);
    return await use(image.flatten({ background: 'white' }), { widthPx: size.width, heightPx: size.height });
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = messageOf(error).replace(/[:\s]*(\n.*)?$/s, '');
    throw new Failure('not-an-image', `The picture is damaged, or in a format that cannot be read (${cause}).`);
  }
}

/** Checks an upload's header, and gives the bytes to store. A HEIC is converted here, outside any call's deadline. */
export const admitPicture = (bytes: Buffer): Promise<Buffer> => withPicture(bytes, () => withoutHeic(bytes));

const withoutHeic = async (bytes: Buffer) =>
  formatOf(bytes) === 'heic' ? (await import('./heic.ts')).jpegOf(bytes) : bytes;
