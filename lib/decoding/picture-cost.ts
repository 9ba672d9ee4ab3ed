// Most pictures are shrunk as they are decoded, a few rows at a time. Some forms make the decoder hold all of the
// picture first, however small the file is.
import type { Metadata } from 'sharp';
import { Failure } from '../../contracts/messages/failure.ts';
import type { PictureFormat } from './picture-formats.ts';

/** A progressive JPEG of 120 megapixels with all of its colour needs 720 MB. */
const MOST_HELD_MB = 750;
/** Encoders write about ten. Each is a pass over the whole picture, and may take up only a few bytes. */
const MOST_SCANS = 100;

type Header = Pick<Metadata, 'width' | 'height' | 'channels' | 'depth' | 'isProgressive'>;

/** The bytes that decoding holds at once, from the header. Refuses what is past the limits. */
export function decodingCost(format: PictureFormat, bytes: Buffer, header: Header): number {
  const { width, height } = header;
  const held = width * height * heldForEachPixel(format, bytes, header);
  if (held <= MOST_HELD_MB * 1e6) return held;
  const need = `needs ${Math.ceil(held / 1e6)} MB to decode; the limit is ${MOST_HELD_MB} MB`;
  throw new Failure('too-large', `The picture is ${width}x${height}, in a form that ${need}. Save it as a plain JPEG.`);
}

function heldForEachPixel(format: PictureFormat, bytes: Buffer, { channels, depth, isProgressive }: Header): number {
  const isDeep = depth !== 'uchar';
  switch (format) {
    case 'jpeg':
      // sharp calls any JPEG of several scans progressive. Each sample is then kept as a coefficient of two bytes.
      return isProgressive ? 2 * samplesForEachPixel(bytes) : 0;
    case 'png':
      return isProgressive ? channels * (isDeep ? 2 : 1) : 0;
    case 'webp':
      return isPlainLossy(bytes) ? 0 : 9;
    case 'avif':
      return isDeep ? 24 : 15;
    case 'gif':
      return 5;
    case 'tiff':
    case 'heic':
      // A TIFF is read strip by strip. A HEIC is always converted, and has a limit of its own.
      return 0;
  }
}

const [START_OF_SCAN, END_OF_IMAGE] = [0xda, 0xd9];
/** Three codes in their range stand for tables. */
const startsFrame = (code: number) => code >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(code);
/** A stuffed zero, padding, and the markers that have no length. */
const standsAlone = (code: number) => code <= 1 || code === 0xff || (code >= 0xd0 && code <= 0xd8);

/** Of the first picture in the file, without the thumbnails within its segments. Refuses one of too many scans. */
function samplesForEachPixel(jpeg: Buffer): number {
  let [samples, scans] = [0, 0];
  for (let at = jpeg.indexOf(0xff); at >= 0 && at + 4 <= jpeg.length; at = jpeg.indexOf(0xff, at + 1)) {
    const code = jpeg[at + 1]!;
    if (code === END_OF_IMAGE) break;
    if (standsAlone(code)) continue;
    const end = at + 2 + jpeg.readUInt16BE(at + 2);
    if (startsFrame(code)) samples ||= samplesIn(jpeg.subarray(at + 10, end));
    if (code === START_OF_SCAN && ++scans > MOST_SCANS) {
      throw new Failure(
        'too-large',
        `The JPEG has over ${MOST_SCANS} scans, which is the limit. Save it as a plain JPEG.`,
      );
    }
    at = end - 1;
  }
  return samples;
}

/** Each component has three bytes, of which the second says how densely it is sampled across and down. */
function samplesIn(components: Buffer): number {
  const factors = [...components].filter((_, at) => at % 3 === 1);
  const [across, down] = [factors.map((both) => both >> 4), factors.map((both) => both & 15)];
  const samples = across.reduce((sum, factor, at) => sum + factor * down[at]!, 0);
  return samples / (Math.max(1, ...across) * Math.max(1, ...down));
}

/** Lossless pixels, transparency and animation come before the first lossy chunk, or in its place. */
function isPlainLossy(webp: Buffer): boolean {
  for (let at = 12; at + 8 <= webp.length; at += 8 + 2 * Math.ceil(webp.readUInt32LE(at + 4) / 2)) {
    const chunk = webp.toString('latin1', at, at + 4);
    if (['VP8 ', 'VP8L', 'ALPH', 'ANMF'].includes(chunk)) return chunk === 'VP8 ';
  }
  return false;
}
