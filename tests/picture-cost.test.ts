// Pictures whose decoder holds all of them at once.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { decodingCost } from '../lib/decoding/picture-cost.ts';
import { formatOf } from '../lib/decoding/picture-formats.ts';
import { admitPicture } from '../lib/decoding/pictures.ts';
import { decodePicture } from '../lib/imaging/picture.ts';
import { run } from '../scripts/benchmarks/labs/private-lab.ts';
import { openCamera } from '../services/hardware-bridge/cameras/camera.ts';

const plain = (width = 64, height = 32) => sharp({ create: { width, height, channels: 3, background: '#c83219' } });
const FULL_COLOUR = { progressive: true, chromaSubsampling: '4:4:4' };
const costOf = async (bytes) => decodingCost(formatOf(bytes), bytes, await sharp(bytes).metadata());

test.each([
  ['a plain JPEG', plain().jpeg(), 0],
  ['a progressive JPEG', plain().jpeg({ progressive: true }), 3],
  ['a progressive JPEG with all of its colour', plain().jpeg(FULL_COLOUR), 6],
  ['a grey progressive JPEG', plain().toColourspace('b-w').jpeg({ progressive: true }), 2],
  ['a progressive CMYK JPEG', plain().toColourspace('cmyk').jpeg(FULL_COLOUR), 8],
  ['a PNG of 16 bits', plain().toColourspace('rgb16').png(), 0],
  ['an interlaced PNG of 16 bits', plain().toColourspace('rgb16').png({ progressive: true }), 6],
  ['a lossy WebP with a colour profile', plain().withIccProfile('srgb').webp(), 0],
  ['a lossless WebP', plain().webp({ lossless: true }), 9],
])('the header of %s tells its cost', async (_name, image, bytesForEachPixel) => {
  expect(await costOf(await image.toBuffer())).toBe(64 * 32 * bytesForEachPixel);
});

async function jpegClaiming(image, width, height) {
  const jpeg = await image.jpeg(FULL_COLOUR).toBuffer();
  const frame = jpeg.indexOf(Buffer.of(0xff, 0xc2));
  jpeg.writeUInt16BE(height, frame + 5);
  jpeg.writeUInt16BE(width, frame + 7);
  return jpeg;
}

test('the largest photo that a camera takes is let in, and forms that cost more are refused', async () => {
  expect(await costOf(await jpegClaiming(plain(), 12_000, 10_000))).toBe(720e6);
  const png = await plain().ensureAlpha().toColourspace('rgb16').png({ progressive: true }).toBuffer();
  png.writeUInt32BE(12_000, 16);
  png.writeUInt32BE(10_000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  for (const bytes of [png, await jpegClaiming(plain().toColourspace('cmyk'), 12_000, 10_000)]) {
    await expect(admitPicture(bytes)).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('960 MB'),
    });
  }
});

test.each([true, false])("a rig's camera is held to the same limit (replayed: %s)", async (replay) => {
  const path = mkdtempSync(join(tmpdir(), 'tablehand-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  writeFileSync(join(path, '1.jpg'), await jpegClaiming(plain().toColourspace('cmyk'), 12_000, 10_000));
  await expect(openCamera({ driver: 'folder', path, replay }).preview()).rejects.toThrow('the limit is 750 MB');
});

test('a JPEG of very many scans is refused, but pictures that follow a photo do not count', async () => {
  const jpeg = await plain().jpeg({ progressive: true }).toBuffer();
  const lastScan = jpeg.subarray(jpeg.lastIndexOf(Buffer.of(0xff, 0xda)), -2);
  const repeated = Buffer.concat([jpeg.subarray(0, -2), ...Array(200).fill(lastScan), jpeg.subarray(-2)]);
  await expect(admitPicture(repeated)).rejects.toThrow('over 100 scans');
  const followed = Buffer.concat(Array(30).fill(jpeg));
  expect(await admitPicture(followed)).toBe(followed);
});

test('a costly photo is made plain once, and stays upright and in its colours', async () => {
  const corner = { input: await plain(1000, 1000).negate().png().toBuffer(), left: 0, top: 0 };
  const turned = plain(4000, 3000).composite([corner]).withMetadata({ orientation: 6 }).withIccProfile('p3');
  const costly = await turned.jpeg(FULL_COLOUR).toBuffer();
  const admitted = await admitPicture(costly);
  expect(await costOf(admitted)).toBe(0);
  expect(await admitPicture(costly)).toBe(admitted);
  const { original, rgb, width } = await decodePicture(costly, 40);
  expect(original).toEqual({ widthPx: 3000, heightPx: 4000 });
  const topCorners = [...rgb.subarray(0, 3), ...rgb.subarray(3 * width - 3, 3 * width)];
  const errors = [200, 50, 25, 55, 205, 230].map((level, at) => Math.abs(level - topCorners[at]));
  expect(Math.max(...errors)).toBeLessThan(6);
});

test.each([
  [58, { width: 3600, height: 2700 }, 5],
  [24, { width: 2400, height: 1660 }, 12],
])('the memory of decoders that hold %i MB is given back', async (_mb, size, times) => {
  const input = `
    import sharp from 'sharp';
    import { decodePicture } from './dist/lib/imaging/picture.js';
    const blank = sharp({ create: { ...${JSON.stringify(size)}, channels: 3, background: 'tan' } });
    const jpeg = await blank.jpeg(${JSON.stringify(FULL_COLOUR)}).toBuffer();
    await decodePicture(jpeg, 100);
    const before = process.memoryUsage.rss();
    for (let n = 0; n < ${times}; n++) await decodePicture(jpeg, 100);
    console.log(process.memoryUsage.rss() - before);`;
  const { stdout } = await run(process.execPath, ['--input-type=module'], { input });
  expect(parseInt(stdout)).toBeLessThan(100e6);
});
