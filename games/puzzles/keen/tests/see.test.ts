import { expect, test } from 'vitest';
import { distance } from '../../../../contracts/messages/geometry.ts';
import { read, show, svg } from '../../tests/app-pictures.ts';

test("Keen's wall is seen above a long clue that blurs into it", async () => {
  const long = '6:a_a_4a_3aa_10a5_cbaa_3aa_b,a10a6d2m180d2a7d2s3m480a7d3m24s3m2s2';
  const { id, image } = await show('keen', long, { share: 0 });
  expect((await read(image.blur(1.3))).id).toBe(id);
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
