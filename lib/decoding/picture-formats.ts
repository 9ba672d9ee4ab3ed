// Apart from the decoders, so that telling a picture from a text loads none of them.
import { Failure } from '../../contracts/messages/failure.ts';

const MAX_MEGAPIXELS = 120;
/** Its decoder holds the whole picture several times over. */
const MAX_HEIC_MEGAPIXELS = 64;
/** Decoders hold many whole rows, so a long strip costs more than its pixels suggest. */
const MAX_SIDE_PX = 32_000;

/** HEIC and AVIF share a container, whose first box lists brands. */
const SIGNATURES = {
  jpeg: /^\xff\xd8\xff/,
  png: /^\x89PNG/,
  gif: /^GIF8/,
  webp: /^RIFF.{4}WEBP/s,
  tiff: /^(II\*\0|MM\0\*)/,
  avif: /^.{4}ftyp(.{4})*avi[fs]/s,
  heic: /^.{4}ftyp(.{4})*(hei[cxms]|hev[cx]|mif1)/s,
};
export type PictureFormat = keyof typeof SIGNATURES;

/** How much of a file tells its format. */
export const SIGNATURE_BYTES = 64;

/** Goes by content, because names and extensions lie. */
export function formatOf(bytes: Buffer): PictureFormat | undefined {
  const head = bytes.toString('latin1', 0, SIGNATURE_BYTES);
  return (Object.keys(SIGNATURES) as PictureFormat[]).find((format) => SIGNATURES[format].test(head));
}

export const notAPicture = (): Failure =>
  new Failure('not-an-image', 'This is not a picture; JPEG, PNG, WebP, HEIC, AVIF, GIF and TIFF can be read.');

/** Takes the size that a header claims, before anything is decoded. */
export function refuseHugePicture(format: PictureFormat, { width, height }: { width: number; height: number }): void {
  const megapixels = format === 'heic' ? MAX_HEIC_MEGAPIXELS : MAX_MEGAPIXELS;
  const limit =
    width * height > megapixels * 1e6
      ? `${megapixels} megapixels${format === 'heic' ? ' for HEIC' : ''}`
      : Math.max(width, height) > MAX_SIDE_PX && `${MAX_SIDE_PX} pixels a side`;
  if (limit) throw new Failure('too-large', `The picture is ${width}x${height}; the limit is ${limit}.`);
}
