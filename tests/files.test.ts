// Files as people have them, and files past a limit.
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { parseGame } from '../games/gomoku/rules/formats/formats.ts';
import { EXAMPLES } from '../games/puzzles/bench/samples.ts';
import { puzzleNames } from '../games/puzzles/schemas/names.ts';
import { text } from '../games/puzzles/see/overlay/drawings.ts';
import { parsePuzzle } from '../games/puzzles/think/text-formats.ts';
import { decodePicture } from '../lib/imaging/picture.ts';
import { loadProfile } from '../lib/machine/profile.ts';
import { readPhoto, readPhotoOrText } from '../lib/terminal/inputs.ts';
import { freePorts } from '../scripts/benchmarks/labs/private-lab.ts';
import { openRecording } from '../services/cli/replay/open.ts';
import { tablehand } from './support/cli.ts';
import { outcomeOf } from './support/damage.ts';
import '../games/puzzles/think/solve.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** With `size`, the rest is a hole that takes no room on disk. */
function file(name, content, size) {
  writeFileSync(join(folder, name), content);
  if (size) truncateSync(join(folder, name), size);
  return join(folder, name);
}

const refusal = (code, words) => ({ code, message: expect.stringContaining(words) });
const expectRefusal = async (attempt, code, words) => {
  const { code: given, message } = await outcomeOf(attempt);
  expect({ code: given, message }).toEqual(refusal(code, words));
};

const FRAME = Buffer.from(Object.values(unzipSync(readFileSync('tests/formats/recording-1-unruly.zip')))[0]);
/** That frame as an iPhone would store it: in tiles, on its side, turned by container and EXIF, and in Display P3. */
const HEIC = readFileSync('tests/pictures/tiled-and-turned.heic');

describe('a photo', async () => {
  const small = await sharp(FRAME).resize(200).png().toBuffer();
  const stored = (degrees, isMirrored, orientation) => async () => {
    const upright = await sharp(small).flop(isMirrored).toBuffer();
    return sharp(upright).rotate(degrees).withMetadata({ orientation }).jpeg({ quality: 95 }).toBuffer();
  };
  const meanDifference = (a, b) => a.reduce((sum, level, at) => sum + Math.abs(level - b[at]), 0) / a.length;

  test.each([
    ['a progressive JPEG', () => sharp(small).jpeg({ progressive: true }).toBuffer()],
    ['a CMYK JPEG', () => sharp(small).withIccProfile('cmyk').toColourspace('cmyk').jpeg().toBuffer(), 8],
    ['EXIF orientation 2', stored(0, true, 2)],
    ['EXIF orientation 3', stored(180, false, 3)],
    ['EXIF orientation 4', stored(180, true, 4)],
    ['EXIF orientation 5', stored(270, true, 5)],
    ['EXIF orientation 6', stored(270, false, 6)],
    ['EXIF orientation 7', stored(90, true, 7)],
    ['EXIF orientation 8', stored(90, false, 8)],
    ['a PNG of 16 bits with alpha', () => sharp(small).ensureAlpha().toColourspace('rgb16').png().toBuffer()],
    ['a PNG with a palette', () => sharp(small).png({ palette: true, effort: 1 }).toBuffer()],
    ['a WebP', () => sharp(small).webp({ effort: 0 }).toBuffer()],
    ['a TIFF', () => sharp(small).tiff().toBuffer()],
    ['a GIF', () => sharp(small).gif({ effort: 1 }).toBuffer()],
    ['an AVIF', () => sharp(small).avif({ effort: 0 }).toBuffer()],
  ])('as %s has the same pixels', async (_name, convert, tolerance = 3) => {
    const [clean, { original, rgb }] = [await decodePicture(small, 100), await decodePicture(await convert(), 100)];
    expect([original, rgb.length]).toEqual([clean.original, clean.rgb.length]);
    expect(meanDifference(rgb, clean.rgb)).toBeLessThan(tolerance);
  });

  test('is white where it is transparent', async () => {
    const clear = await sharp(small).ensureAlpha(0).png().toBuffer();
    expect(new Set((await decodePicture(clear, 100)).rgb)).toEqual(new Set([255]));
  });

  test('as a HEIC is upright, whole, and in its true colours', async () => {
    const [clean, { original, rgb }] = [await decodePicture(FRAME, 100), await decodePicture(HEIC, 100)];
    expect(original).toEqual(clean.original);
    // Display P3 taken for sRGB would be off by 1.5.
    expect(meanDifference(rgb, clean.rgb)).toBeLessThan(1.3);
  });

  function pngClaiming(width, height) {
    const png = Buffer.from(small);
    png.writeUInt32BE(width, 16);
    png.writeUInt32BE(height, 20);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    return png;
  }

  function heicClaiming(side) {
    const heic = Buffer.from(HEIC);
    for (const offset of [8, 12]) heic.writeUInt32BE(side, heic.lastIndexOf('ispe') + offset);
    return heic;
  }

  test.each([
    ['claims 10 gigapixels', pngClaiming(100_000, 100_000), 'too-large', '100000x100000; the limit is 120 megapixels'],
    ['is a long strip', pngClaiming(900_000, 100), 'too-large', '32000 pixels a side'],
    ['is a HEIC that claims too much', heicClaiming(9000), 'too-large', '64 megapixels for HEIC'],
    ['is a HEIC cut short', HEIC.subarray(0, 9000), 'not-an-image', 'damaged'],
    ['is SVG', Buffer.from('<svg width="9" height="9"/>'), 'not-an-image', 'not a picture'],
    ['is a video', Buffer.from('\0\0\0\x14ftypqt  \0\0\0\0qt  '), 'not-an-image', 'not a picture'],
  ])('that %s is refused', (_name, bytes, code, words) => expectRefusal(() => decodePicture(bytes, 100), code, words));
});

test.each([
  ['text', () => readPhotoOrText(file('long.txt', 'h8 i9', 5e9)), 'too-large', 'at most 1 MB'],
  ['endless text', () => readPhotoOrText('/dev/zero'), 'too-large', 'at most 1 MB'],
  ['no photo', () => readPhoto(file('long.mov', 'moov', 5e9)), 'not-an-image', 'not a picture'],
  ['a photo', () => readPhotoOrText(file('long', FRAME, 5e9)), 'too-large', '200 MB'],
  ['a profile', () => loadProfile({ profile: '/dev/zero' }), 'invalid-config', 'larger than 64 KB'],
  ['a recording', () => openRecording(file('long.zip', 'PK', 5e9)), 'too-large', '1200 MB'],
])('gigabytes are refused unread: %s', (_name, read, code, words) => expectRefusal(read, code, words));

test('a photo is told by its content, however long it is and whatever its name', async () => {
  expect(await readPhotoOrText(file('photo.txt', FRAME, 2e6))).toHaveLength(2e6);
});

describe('text that asks for much', () => {
  test.each([undefined, ...puzzleNames()])('a game ID of 100000x100000 is refused as %s', async (game) => {
    const id = EXAMPLES[game ?? 'unruly'][0].replace(/\d+(?:[xh]\d+)?/, (size) => size.replace(/\d+/g, '100000'));
    const [code, cause] = {
      dominosa: ['bad-input', 'from 1 to'],
      guess: ['bad-input', '2 to 10'],
      cube: ['too-large', 'at most'],
      untangle: ['too-large', 'at most'],
    }[game] ?? ['bad-input', 'from 2 to'];
    await expectRefusal(() => parsePuzzle(id, game), code, cause);
  });

  const aliases = [...'bcdefghij'].map((name, at) => `${name}: &${name} [${`*${'abcdefghi'[at]},`.repeat(9)}]`);
  const profile = (yaml) => () => loadProfile({ profile: file('rig.yaml', yaml) });

  test.each([
    ['a long game ID', () => parsePuzzle(`8x8:${'z'.repeat(1e6)}`), 'too-large', '20000 characters'],
    ['a huge matrix', () => parsePuzzle('100000 100000\n0 1'), 'bad-input', 'from 2 to 64'],
    ['a huge board', () => parseGame('(;SZ[100000])'), 'unsupported', '5 to 22'],
    ['a huge .psq board', () => parseGame('Piskvorky 100000x100000'), 'unsupported', '5 to 22'],
    ['deep SGF', () => parseGame('(;'.repeat(5e5)), 'too-large', '10000 nodes'],
    ['SGF rectangles', () => parseGame(`(;AB${'[aa:zz]'.repeat(1e5)})`), 'bad-input', 'more stones than'],
    ['a gap in a .psq', () => parseGame(`Piskvorky 4x4\n1${' '.repeat(1e6)}x`), 'unsupported', '5 to 22'],
    ['YAML aliases', profile(['a: &a [x]', ...aliases].join('\n')), 'invalid-config', 'Excessive alias count'],
    ['deep YAML', profile('['.repeat(2000)), 'invalid-config', 'cannot be read'],
  ])('%s is refused', (_name, parse, code, words) => expectRefusal(parse, code, words));
});

describe('a recording', () => {
  const SIZE_IN_DIRECTORY = 24;
  function zipClaiming(size) {
    const zip = Buffer.from(zipSync({ 'recording.json': new Uint8Array(1e6) }));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + SIZE_IN_DIRECTORY);
    return zip;
  }
  const manifest = { format: 'tablehand-recording', version: 1, entries: Array(300_000).fill(0) };

  test.each([
    ['unpacks to gigabytes', zipClaiming(4e9), 'too-large', 'over 20 MB'],
    ['unpacks to more than it says', zipClaiming(100), 'bad-input', 'too many bytes'],
    ['names a file outside itself', zipSync({ '../recording.json': FRAME }), 'bad-input', 'invalid relative path'],
    [
      'has countless faults',
      zipSync({ 'recording.json': Buffer.from(JSON.stringify(manifest)) }),
      'bad-input',
      'too long',
    ],
  ])('that %s is refused', (_name, zip, code, words) =>
    expectRefusal(() => openRecording(file('job.zip', zip)), code, words),
  );
});

describe("a user's text", () => {
  test('does not reach G-code through the name of a file', async () => {
    const [port] = await freePorts(1);
    const input = file('puzzle\nG0 X999\n.txt', ' 2X2 : Bc\r\n');
    const flags = ['--gcode', join(folder, 'out.gcode'), '--grid-mm=90,110,110,110,110,90,90,90'];
    const profile = file('rig\nG0 X999\n.yaml', readFileSync('infra/rigs/simulator-still-bed.yaml'));
    const env = { TABLEHAND_NATS_URL: `nats://127.0.0.1:${port}` };
    expect(await tablehand(['solve', ...flags, '--profile', profile, input], env)).toMatchObject({ status: 0 });
    const gcode = readFileSync(join(folder, 'out.gcode'), 'utf8');
    expect(gcode).toMatch(/^; unruly 2x2:Bc\n/);
    expect(gcode).not.toContain('999');
  });

  test('does not become markup in an overlay', () => {
    expect(text('<a&')).toMatch(/>\?a\?<\/text>$/);
  });
});
