// The way from a user's bytes to sharp, which would also take SVG and pictures of any size.
import sharp, { type Sharp } from 'sharp';
import { Failure } from '../../contracts/messages/failure.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import { plainJpegOf } from './conversion.ts';
import { decodingCost } from './picture-cost.ts';
import { formatOf, notAPicture, refuseHugePicture } from './picture-formats.ts';

/**
 * A picture that costs more is made plain first, since glibc keeps a decoder's memory for each of Node's four threads.
 * A progressive JPEG from a 4K camera just fits.
 */
const MOST_HELD_HERE_BYTES = 25e6;

// It would keep the last hundred decoders, with memory that it does not count, and no picture is asked for twice.
sharp.cache(false);

/** Hands `use` the picture upright and opaque. What goes wrong in there is put down to the file. */
export const withPicture = <T>(bytes: Buffer, use: (image: Sharp, size: PictureSize) => T | Promise<T>): Promise<T> =>
  blamingTheFile(async () => {
    const { image, size } = await open(bytes);
    return use(image.flatten({ background: 'white' }), { widthPx: size.width, heightPx: size.height });
  });

/** Checks a header, and gives the bytes to store. A costly picture is converted here, outside any call's deadline. */
export const admitPicture = (bytes: Buffer, signal?: AbortSignal): Promise<Buffer> =>
  blamingTheFile(async () => (await open(bytes, signal)).plain);

interface Opened {
  plain: Buffer;
  image: Sharp;
  size: { width: number; height: number };
}

async function open(bytes: Buffer, signal?: AbortSignal): Promise<Opened> {
  const format = formatOf(bytes);
  if (!format) throw notAPicture();
  if (format !== 'heic') {
    const image = sharp(bytes, { autoOrient: true, failOn: 'error', limitInputPixels: false });
    const header = await image.metadata();
    refuseHugePicture(format, header.autoOrient);
    if (decodingCost(format, bytes, header) <= MOST_HELD_HERE_BYTES)
      return { plain: bytes, image, size: header.autoOrient };
  }
  return open(await plainJpegOf(bytes, signal));
}

async function blamingTheFile<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Failure) throw error;
    // The decoder's own words would tell a person nothing.
    throw new Failure(
      'not-an-image',
      'The picture is damaged or cut short, or is stored in a way that cannot be read.',
    );
  }
}
