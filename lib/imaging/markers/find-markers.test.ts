import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { distance } from '../../../contracts/messages/geometry.ts';
import { qualityOf } from '../../../services/vision/picture-quality.ts';
import { findMarkersIn } from './find-markers.ts';

const drawn = (shapes) =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="160"><rect width="200" height="160" fill="#a8835a"/>${shapes}</svg>`,
    ),
  );
const found = async (picture) => (await findMarkersIn(await picture.jpeg({ quality: 75 }).toBuffer())).markers;
const onCard = (shapes) => `<rect x="40" y="20" width="120" height="120" fill="#eee"/>${shapes}`;
const DISC = '<circle cx="100" cy="80" r="20" fill="#d22"/>';

test('the printed sheet shows one marker of each colour', async () => {
  const markers = await found(sharp('infra/markers.svg', { density: 90 }));
  expect(markers.sort((a, b) => a.at[0] - b.at[0]).map(({ colour }) => colour)).toEqual(['red', 'blue', 'green']);
});

test('a disc is found to a fifth of a pixel, whatever its size, tilt and light', async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const discs = fc.record({
    x: between(90, 110),
    y: between(70, 90),
    radius: between(7, 22),
    squash: between(0.7, 1),
    turn: between(0, 180),
    light: between(0.45, 1.1),
    ink: fc.constantFrom(['red', '#d81e22'], ['blue', '#1446c8'], ['green', '#108c3c']),
  });
  await fc.assert(
    fc.asyncProperty(discs, async ({ x, y, radius, squash, turn, light, ink }) => {
      const disc = `<ellipse rx="${radius}" ry="${radius * squash}" fill="${ink[1]}" transform="translate(${x} ${y}) rotate(${turn})"/>`;
      const markers = await found(drawn(onCard(disc)).blur(0.8).linear(light, 0));
      expect(markers.map(({ colour }) => colour)).toEqual([ink[0]]);
      expect(distance(markers[0].at, [x, y])).toBeLessThan(0.2);
    }),
    { numRuns: 40 },
  );
});

test.each([
  ['a highlight', '<circle cx="106" cy="74" r="8" fill="#fff"/>'],
  ['glare on its rim', '<circle cx="118" cy="80" r="9" fill="#fff"/>'],
  ['a cable across its edge', '<path d="M60 98H140" stroke="#222" stroke-width="5"/>'],
])('%s does not shift it', async (_name, flaw) => {
  expect(distance((await found(drawn(onCard(DISC + flaw))))[0].at, [100, 80])).toBeLessThan(0.3);
});

test("a disc that the head's white card cuts off is found in its place, or not at all", async () => {
  for (let depth = 1; depth < 22; depth++) {
    const card = `<rect x="70" y="50" width="60" height="${10 + depth}" fill="#eee"/>`;
    const markers = await found(drawn(onCard(DISC + card)).blur(0.6));
    if (depth < 5) expect(markers).toHaveLength(1);
    for (const { at } of markers) expect(distance(at, [100, 80]), `cut ${depth} px deep`).toBeLessThan(0.5);
  }
});

test.each([
  ['a red disc on wood', DISC],
  ['a red square on white', onCard('<rect x="80" y="60" width="40" height="40" fill="#d22"/>')],
  ['an orange disc on white', onCard(DISC.replace('#d22', '#e87424'))],
  ['half a disc', onCard(`${DISC}<rect x="100" y="40" width="50" height="80" fill="#eee"/>`)],
])('%s is no marker', async (_name, shapes) => {
  expect(await found(drawn(shapes))).toEqual([]);
});

test('blur, darkness and glare show in the quality of a picture', async () => {
  const quality = async (change) =>
    qualityOf(
      await change(drawn(onCard(DISC)))
        .png()
        .toBuffer(),
    );
  expect((await quality((picture) => picture.blur(0.8))).edgeWidthPx).toBeLessThan(3.5);
  expect((await quality((picture) => picture.blur(2.5))).edgeWidthPx).toBeGreaterThan(5);
  expect((await quality((picture) => picture.linear(0.25, 0))).highlights).toBeLessThan(70);
  expect((await quality((picture) => picture.linear(1.3, 0))).washedOutShare).toBeGreaterThan(0.3);
});
