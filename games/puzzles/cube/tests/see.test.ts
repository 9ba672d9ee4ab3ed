import sharp from 'sharp';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { playedOf, showPuzzle } from '../../bench/played-puzzle.ts';
import { EXAMPLES } from '../../bench/samples.ts';
import { desktop, read, show } from '../../tests/app-pictures.ts';
import { parseId } from '../rules.ts';

test.each(EXAMPLES.cube.slice(0, 4))(
  "%s is read from the app's picture, with the faces that the last look showed",
  async (id) => {
    // After so many rolls, the app's own faces can agree only if ours turn as they do.
    const after = (rolls) => ({ share: (rolls + 0.5) / (2 * parseId(id).cells.length) });
    const { moves: _, ...before } = playedOf('cube', id, after(40), seededRandom(1));
    const { canvas, ...truth } = await showPuzzle(desktop, 'cube', id, after(41), seededRandom(1));
    const image = sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).png();
    expect(await read(image, { game: 'cube', before })).toMatchObject(truth);
  },
);

test('a fresh icosahedron is read askew, and not at all when it is cut off', async () => {
  const { id, image, canvas } = await show('cube', EXAMPLES.cube[3], { share: 0 });
  expect(await read(image.clone().rotate(12, { background: '#e6e6e6' }), { game: 'cube' })).toMatchObject({
    id,
    marks: undefined,
  });
  const top = image.extract({ left: 0, top: 0, width: canvas.width, height: Math.round(0.7 * canvas.height) });
  await expect(read(top, { game: 'cube' })).rejects.toMatchObject({ code: 'no-grid' });
});
