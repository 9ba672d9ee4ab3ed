import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { distance, rectangle } from '../../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { blankPicture, picturesOf, PUZZLE } from '../../../../tests/support/photos.ts';
import { showPuzzle } from '../../bench/played-puzzle.ts';
import { readPicture } from '../../see/read.ts';
import { generatePuzzle } from '../../simulate/puzzle-app.ts';
import { handheldPhoto } from '../../bench/handheld-photo.ts';
import { desktop, read } from '../../tests/app-pictures.ts';

let photo, screenshot;
beforeAll(async () => {
  ({ photo, screenshot } = await picturesOf());
});

const refusal = (picture, hints) =>
  readPicture(picture, hints).then(
    ({ id }) => id,
    ({ code }) => code,
  );

test.each([
  ['6x6dn', 11],
  ['14x14dn', 13],
  ['8x12dn', 14],
])('a handheld photo of %s is read', async (preset, seed) => {
  const id = await generatePuzzle('unruly', preset, seed);
  expect((await readPicture((await picturesOf(id, seed)).photo)).id).toBe(id);
});

test('the corners of a stretched screenshot are found to a twentieth of a cell', async () => {
  const { id, corners } = await readPicture(await sharp(screenshot).resize(864, 576, { fit: 'fill' }).toBuffer());
  expect(id).toBe(PUZZLE);
  const cellPx = [96, 64];
  rectangle(768, 512, 48, 32).forEach((corner, index) =>
    corner.forEach((px, axis) => expect(Math.abs(corners[index][axis] - px)).toBeLessThan(cellPx[axis] / 20)),
  );
});

// files.test.ts has the formats that leave the pixels as they are.
test.each([
  ['CMYK', () => sharp(photo).toColourspace('cmyk').jpeg()],
  ['grey levels', () => sharp(photo).toColourspace('b-w').png()],
  ['its top on the left', () => sharp(screenshot).rotate(-90).png()],
  ['a crop to the border', () => sharp(screenshot).extract({ left: 13, top: 13, width: 262, height: 262 })],
])('a picture with %s reads the same', async (_name, convert) => {
  expect((await readPicture(await convert().toBuffer())).id).toBe(PUZZLE);
});

async function underWay(share, mistakeRate) {
  const id = await generatePuzzle('unruly', '10x10dn', 4);
  const { canvas, marks } = await showPuzzle(desktop, 'unruly', id, { share, mistakeRate }, seededRandom(4));
  const picture = await sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } })
    .png()
    .toBuffer();

  return { id, marks, picture, rgb: canvas.rgb };
}

test("a player's marks are told from the clues by their missing bevel", async () => {
  const { id, marks, picture } = await underWay(0.6, 0);
  expect(await readPicture(picture)).toMatchObject({ id, marks });
});

test("the marks of a known puzzle are read among the app's red warnings", async () => {
  const { id, marks, picture, rgb } = await underWay(1, 0.1);
  expect(rgb.some((red, at) => at % 3 === 0 && red === 255 && rgb[at + 1] === 0)).toBe(true);
  expect(await readPicture(picture, { id })).toMatchObject({ id, marks });
});

test('corners and a size are taken as given, and checked', async () => {
  const corners = rectangle(256, 256, 16, 16);
  expect(await refusal(screenshot, { corners })).toBe(PUZZLE);
  expect(await refusal(screenshot, { corners, size: { width: 8, height: 8 } })).toBe(PUZZLE);
  expect(await refusal(screenshot, { size: { width: 10, height: 10 } })).toBe('no-grid');
  expect(await refusal(screenshot, { corners: corners.toReversed() })).toBe('bad-input');
  expect(await refusal(screenshot, { corners: rectangle(900, 900) })).toBe('bad-input');
});

test('another puzzle than the expected one is noticed', async () => {
  expect(await refusal(photo, { id: await generatePuzzle('unruly', '8x8dn', 9) })).toBe('table-changed');
});

test('a grid that is cut off or covered is refused', async () => {
  const finger =
    '<svg width="288" height="288"><rect x="100" y="120" width="70" height="200" rx="35" fill="#c9a080"/></svg>';
  const covered = await sharp(screenshot)
    .composite([{ input: Buffer.from(finger) }])
    .toBuffer();
  const cutAt = (height) => sharp(screenshot).extract({ left: 0, top: 0, width: 288, height });
  for (const picture of [covered, await cutAt(225).toBuffer()])
    expect(await refusal(picture)).toMatch(/^(unknown-game|unsure|no-grid)$/);
  // Cut along a line, it looks like a close crop, and only the rules can tell.
  await expect(read(cutAt(209))).rejects.toMatchObject({ code: expect.stringMatching(/unsure|solution|no-grid/) });
});

test('what is no picture, or has no grid, is named as such', async () => {
  expect(await refusal(await blankPicture())).toBe('no-grid');
  expect(await refusal(await sharp(photo).resize(1, 1).toBuffer())).toBe('no-grid');
  expect(await refusal(Buffer.from('hello'))).toBe('not-an-image');
  expect(await refusal(photo.subarray(0, 200))).toBe('not-an-image');
});

test('Unruly is found where it last was, and not on the bevels of its dark clues', async () => {
  for (const seed of [1, 2, 3, 4]) {
    const hints = { game: 'unruly', id: '6x6:AbCbcaLaCi' };
    const { canvas } = await showPuzzle(desktop, hints.game, hints.id, { share: seed / 9 }, seededRandom(seed));
    const photo = await handheldPhoto(canvas, seededRandom(50 + seed), { widthPx: 720, heightPx: 1280 });
    const { width, height, corners } = await readPicture(photo, hints);
    const again = await readPicture(photo, { ...hints, near: { width, height, corners } });
    const pitchPx = distance(corners[0], corners[1]) / width;
    for (const at of [0, 1, 2, 3]) expect(distance(again.corners[at], corners[at]) / pitchPx).toBeLessThan(0.05);
  }
});

test("an ID whose form is no one puzzle's is refused as a hint", async () => {
  expect(await refusal(photo, { id: '8x8:abc' })).toBe('bad-input');
});
