// A program: it reads a picture from standard input, and writes a plain JPEG, or else a problem as JSON.
import { buffer } from 'node:stream/consumers';
import type decode from 'heic-decode';
import sharp from 'sharp';
import { problemOf } from '../../contracts/messages/failure.ts';
import { formatOf, refuseHugePicture } from './picture-formats.ts';

type Image = Awaited<ReturnType<typeof decode.all>>[number] & { width: number; height: number };

const ICC_SEGMENT_HEAD = Buffer.from('\xff\xe2\0\0ICC_PROFILE\0\x01\x01', 'latin1');

/** Optimised coding would hold the whole picture once more. */
const PLAIN = { quality: 95, optimiseCoding: false };

/** Its header has been checked. The orientation stays a tag, for turning too would hold the picture once more. */
const fromSharp = (bytes: Buffer) =>
  sharp(bytes, { failOn: 'error', limitInputPixels: false })
    .flatten({ background: 'white' })
    .keepExif()
    .jpeg(PLAIN)
    .toBuffer();

/** sharp's build has no HEVC decoder. */
async function fromHeic(heic: Buffer): Promise<Buffer> {
  const { default: decoder } = await import('heic-decode');
  const images = (await decoder.all({ buffer: heic })) as Image[];
  const largest = images.reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
  refuseHugePicture('heic', largest);
  // The decoder joins the tiles and applies the container's rotation, which the EXIF data only repeats.
  const { data, width, height } = await largest.decode();
  const jpeg = await sharp(data, { raw: { width, height, channels: 4 } })
    .flatten({ background: 'white' })
    .jpeg(PLAIN)
    .toBuffer();
  return withColourProfile(jpeg, heic);
}

/** An iPhone's colours are Display P3. The decoder leaves them so, and sharp cannot label raw pixels. */
function withColourProfile(jpeg: Buffer, heic: Buffer): Buffer {
  const at = heic.indexOf('colrprof');
  if (at < 4) return jpeg;
  const profile = heic.subarray(at + 8, at - 4 + heic.readUInt32BE(at - 4));
  const segment = Buffer.concat([ICC_SEGMENT_HEAD, profile]);
  if (profile.toString('latin1', 16, 20) !== 'RGB ' || segment.length > 0xffff) return jpeg;
  segment.writeUInt16BE(segment.length - 2, 2);
  return Buffer.concat([jpeg.subarray(0, 2), segment, jpeg.subarray(2)]);
}

// The decoder reports its faults there, and would spoil the answer.
console.log = () => undefined;
const bytes = await buffer(process.stdin);
const convert = formatOf(bytes) === 'heic' ? fromHeic : fromSharp;
const answer = await convert(bytes).catch((error: unknown) => JSON.stringify(problemOf(error)));
process.stdout.write(answer);
