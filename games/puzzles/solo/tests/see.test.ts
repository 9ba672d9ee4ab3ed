import sharp from 'sharp';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { handheldPhoto } from '../../bench/handheld-photo.ts';
import { readPicture } from '../../see/read.ts';
import { parseId } from '../rules.ts';
import { settle } from '../../think/settle.ts';
import { BUDGET_MS, read, show, svg } from '../../tests/app-pictures.ts';
import samples from '../samples.ts';

test('a known Solo that is upside down is turned, though its clues lie in the same places', async () => {
  const { id, marks, canvas } = await show('solo', samples.ids[0]);
  const image = sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).png();
  expect(await read(image.rotate(180).blur(1), { game: 'solo', id })).toMatchObject({ id, marks });
});

test('a handheld photo is read', async () => {
  const { id, marks, canvas } = await show('solo');
  const photo = await handheldPhoto(canvas, seededRandom(3), { widthPx: 720, heightPx: 1280 });
  expect(await read(sharp(photo))).toMatchObject({ id, marks });
});

test('Solo is read with shaded diagonals, and light on dark', async () => {
  const { id, image } = await show('solo', samples.ids[2], { share: 0 });
  expect((await read(image)).id).toBe(id);
  const plain = await show('solo', samples.ids[1], { share: 0 });
  expect((await read(plain.image.negate())).id).toBe(plain.id);
});

test('the rules overrule a clue that is too faint to be sure of', async () => {
  const { id, image, canvas } = await show('solo', samples.ids[1], { share: 0 });
  image.composite([svg(canvas, '<rect x="77" y="29" width="39" height="39" fill="#e6e6e6" opacity="0.82"/>')]);
  const seen = await readPicture(await image.toBuffer());
  expect(seen.id).not.toBe(id);
  expect(seen.doubtful[0]).toEqual([1, 0]);
  expect(settle(seen, BUDGET_MS).id).toBe(id);
});

test('a blotted clue is refused and named, and a person can correct it', async () => {
  const { id, image, canvas } = await show('solo', samples.ids[1], { share: 0 });
  image.composite([svg(canvas, '<path d="M84 38l26 20m0 -20l-26 20m0 -10h26" stroke="#000" stroke-width="4"/>')]);
  const { code, message, doubt } = await read(image).catch((refusal) => refusal);
  expect([code, message]).toEqual(['unsure', expect.stringMatching(/row 1,? column 2/)]);
  expect(doubt).toMatchObject({ game: 'solo', questions: [{ at: [1.5, 0.5], layer: 'clue' }] });

  const correct = (value, at = [1.5, 0.5]) => read(image, { corrections: [{ at, layer: 'clue', value }] });
  const clue = parseId(id).clues[1];
  expect((await correct(String(clue))).id).toBe(id);
  await expect(correct(String((clue % doubt.width) + 1))).rejects.toMatchObject({ doubt: { game: 'solo' } });
  await expect(correct('z')).rejects.toMatchObject({ code: 'bad-input' });
  await expect(correct('1', [40, 1])).rejects.toThrow('no place for a clue');
});

test.each([samples.ids[3], samples.ids[4]])('Jigsaw and Killer are read: %s', async (id) => {
  const { image } = await show('solo', id, { share: 0 });
  expect((await read(image)).id).toBe(id);
});
