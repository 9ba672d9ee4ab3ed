import sharp from 'sharp';
import { expect, test } from 'vitest';
import { rectangle } from '../../contracts/messages/geometry.ts';
import { levelsOf, patchOf } from './patch.ts';

const picture = (side, shapes) =>
  sharp(
    Buffer.from(`<svg width="${side}" height="${side}"><rect width="100%" height="100%" fill="#fff"/>${shapes}</svg>`),
  )
    .png()
    .toBuffer();

test('a patch begins at its first corner, in the pixels of a picture of any size', async () => {
  const bytes = await picture(3000, '<rect x="1500" y="500" width="1000" height="1000"/>');
  const [a, b, c, d] = rectangle(2000, 2000, 500, 500);
  const dark = async (corners) =>
    levelsOf(await patchOf(bytes, corners, 2)).map((row) => row.map((level) => level < 9));
  expect((await dark([a, b, c, d])).flat()).toEqual([false, true, false, false]);
  expect((await dark([b, c, d, a])).flat()).toEqual([true, false, false, false]);
});

test('a line that is thinner than a pixel of the patch still darkens it, and the edge of the picture does not', async () => {
  const bytes = await picture(100, '<rect x="3" width="1" height="100"/>');
  const [row] = levelsOf(await patchOf(bytes, rectangle(100, 100), 10));
  expect(row.map(Math.round)).toEqual([expect.closeTo(230, -1), ...Array(9).fill(255)]);
});

test('corners outside the picture are refused', async () => {
  await expect(patchOf(await picture(100, ''), rectangle(101, 50), 10)).rejects.toMatchObject({ code: 'bad-input' });
});
