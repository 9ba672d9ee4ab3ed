import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { distance } from '../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { handheldPhoto } from '../bench/handheld-photo.ts';
import { showPuzzle } from '../bench/played-puzzle.ts';
import { EXAMPLES } from '../rules/examples.ts';
import { overlay } from '../see/overlay.ts';
import { readPicture } from '../see/read.ts';
import { Desktop } from '../simulate/desktop.ts';
import { parseId as parseSolo } from '../solo/rules.ts';
import { settle } from '../think/settle.ts';
import { solve } from '../think/solve.ts';
import { drawFont } from '../tools/digits/fonts.ts';
import { accuracy, train } from '../tools/digits/train.ts';

const BUDGET_MS = 60_000;
const PLAYED = { share: 0.6, mistakeRate: 0.04, noteRate: 0.3 };

let desktop;
beforeAll(async () => {
  await loadOpenCv();
  desktop = await Desktop.start();
});
afterAll(() => desktop.close());

const shown = new Map();
/** The real app's picture of a game under way. */
async function show(game, id = EXAMPLES[game][0], progress = PLAYED) {
  if (!shown.has(id)) shown.set(id, await showPuzzle(desktop, game, id, progress, seededRandom(1)));
  const { canvas, marks } = shown.get(id);
  return { id, marks, canvas, image: sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).png() };
}

const read = async (image, hints) => settle(await readPicture(await image.toBuffer(), hints), BUDGET_MS);
const svg = ({ width, height }, body) => ({
  input: Buffer.from(`<svg width="${width}" height="${height}">${body}</svg>`),
});

test.each(['lightup', 'fifteen', 'galaxies', 'keen', 'loopy', 'pearl', 'range', 'tents', 'solo'])(
  "a game of %s under way is recognised, and its clues are told from the player's marks",
  async (game) => {
    const { id, marks, image } = await show(game);
    expect(await read(image)).toMatchObject({ game, id, marks });
  },
);

test.each(['unruly', 'lightup', 'galaxies', 'pearl', 'tents'])("%s is read in Android's night theme", async (game) => {
  const id = EXAMPLES[game][0];
  const { canvas, marks } = await showPuzzle(desktop, game, id, { share: 0.4, isNight: true }, seededRandom(1));
  const image = sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).png();
  expect(await read(image, { game })).toMatchObject({ id, marks });
});

test.each([
  ['range', 90],
  ['tents', 180],
])('%s is read when turned by %i degrees, and with its ID known', async (game, degrees) => {
  const { id, marks, image } = await show(game);
  expect(await read(image.rotate(degrees))).toMatchObject({ game, id, marks });
  expect(await read(image, { game, id })).toMatchObject({ id, marks });
});

test('a known Solo that is upside down is turned, though its clues lie in the same places', async () => {
  const { id, marks, canvas } = await show('solo', EXAMPLES.solo[0]);
  const image = sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).png();
  expect(await read(image.rotate(180).blur(1), { game: 'solo', id })).toMatchObject({ id, marks });
});

test("Keen's wall is seen above a long clue that blurs into it", async () => {
  const long = '6:a_a_4a_3aa_10a5_cbaa_3aa_b,a10a6d2m180d2a7d2s3m480a7d3m24s3m2s2';
  const { id, image } = await show('keen', long, { share: 0 });
  expect((await read(image.blur(1.3))).id).toBe(id);
});

test('a game is not read as the one that was named', async () => {
  const { image } = await show('lightup');
  await expect(read(image, { game: 'unruly' })).rejects.toMatchObject({ code: 'unknown-game' });
});

test('a handheld photo is read', async () => {
  const { id, marks, canvas } = await show('solo');
  const photo = await handheldPhoto(canvas, seededRandom(3), { widthPx: 720, heightPx: 1280 });
  expect(await read(sharp(photo))).toMatchObject({ id, marks });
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

test('Solo is read with shaded diagonals, and light on dark', async () => {
  const { id, image } = await show('solo', EXAMPLES.solo[2], { share: 0 });
  expect((await read(image)).id).toBe(id);
  const plain = await show('solo', EXAMPLES.solo[1], { share: 0 });
  expect((await read(plain.image.negate())).id).toBe(plain.id);
});

test('the rules overrule a clue that is too faint to be sure of', async () => {
  const { id, image, canvas } = await show('solo', EXAMPLES.solo[1], { share: 0 });
  image.composite([svg(canvas, '<rect x="77" y="29" width="39" height="39" fill="#e6e6e6" opacity="0.77"/>')]);
  const seen = await readPicture(await image.toBuffer());
  expect(seen.id).not.toBe(id);
  expect(seen.doubtful).toEqual([[1, 0]]);
  expect(settle(seen, BUDGET_MS).id).toBe(id);
});

test('a blotted clue is refused and named, and a person can correct it', async () => {
  const { id, image, canvas } = await show('solo', EXAMPLES.solo[1], { share: 0 });
  image.composite([svg(canvas, '<path d="M84 38l26 20m0 -20l-26 20m0 -10h26" stroke="#000" stroke-width="4"/>')]);
  const { code, message, doubt } = await read(image).catch((refusal) => refusal);
  expect([code, message]).toEqual(['unsure', expect.stringMatching(/row 1,? column 2/)]);
  expect(doubt).toMatchObject({ game: 'solo', questions: [{ at: [1.5, 0.5], layer: 'clue' }] });

  const correct = (value, at = [1.5, 0.5]) => read(image, { corrections: [{ at, layer: 'clue', value }] });
  const clue = parseSolo(id).clues[1];
  expect((await correct(String(clue))).id).toBe(id);
  await expect(correct(String((clue % doubt.width) + 1))).rejects.toMatchObject({ doubt: { game: 'solo' } });
  await expect(correct('z')).rejects.toMatchObject({ code: 'bad-input' });
  await expect(correct('1', [40, 1])).rejects.toThrow('no place for a clue');
});

test('another puzzle than the expected one, a dialog and a variant are refused', async () => {
  const { id, image, canvas } = await show('lightup');
  await expect(read(image, { game: 'lightup', id: '7x7:a0a2aBo1e1o1aBa0a' })).rejects.toMatchObject({
    code: 'table-changed',
  });
  image.composite([svg(canvas, '<rect x="40" y="70" width="180" height="110" fill="#fafafa"/>')]);
  await expect(read(image, { game: 'lightup', id })).rejects.toMatchObject({
    code: expect.stringMatching(/unknown-game|no-grid/),
  });
  const jigsaw = await show('solo', EXAMPLES.solo[3], { share: 0 });
  await expect(read(jigsaw.image, { game: 'solo' })).rejects.toThrow(/Jigsaw/);
});

test('the keys below the grid are found', async () => {
  const { image, canvas } = await show('keen');
  const keys = [1, 2, 3, 4, 5, 6].map((key) => `<text x="${48 * key}" y="49" text-anchor="middle">${key}</text>`);
  const keypad = svg(
    { ...canvas, height: 80 },
    `<g fill="#eee" font-family="DejaVu Sans" font-size="24">${keys.join('')}</g>`,
  );
  image.extend({ bottom: 80, background: '#282828' }).composite([{ ...keypad, gravity: 'south' }]);
  const found = (await read(image)).keys;
  for (const key of [1, 6]) expect(distance(found[key], [key - 0.5, 7.33])).toBeLessThan(0.1);
});

test("the overlay draws Loopy's loop on its edges", async () => {
  const { image } = await show('loopy');
  const scene = await read(image);
  const decision = solve(scene, BUDGET_MS);
  const { data, info } = await (
    await overlay(await image.toBuffer(), scene, decision, 1600)
  )
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const [[left, top], , [right]] = scene.corners;
  const isBlueAt = (x, y) => {
    const at =
      3 * (Math.round(top + (y * (right - left)) / 14) * info.width + Math.round(left + (x * (right - left)) / 14));
    return data[at + 2] > data[at] + 100;
  };
  for (const x of [1, 3, 5, 7, 9, 11, 13]) expect(isBlueAt(x, 6)).toBe(decision.solution[6][x] === '#');
});

test('training learns, and the same seed gives the same weights', async () => {
  const fonts = [await drawFont('DejaVu Sans', 700)];
  const trained = (steps) => train(fonts, steps, 1, () => undefined);
  const bytes = () => Buffer.from(trained(5).buffer);
  expect(bytes().equals(bytes())).toBe(true);
  expect(accuracy(trained(400), fonts, 60)).toBeGreaterThan(accuracy(trained(0), fonts, 60) + 0.1);
});
