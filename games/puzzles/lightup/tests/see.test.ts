import { expect, test } from 'vitest';
import { puzzleNames } from '../../schemas/names.ts';
import { read, show, svg } from '../../tests/app-pictures.ts';

test('a game is not read as the one that was named', async () => {
  const { image } = await show('lightup');
  await expect(read(image, { game: puzzleNames().find((game) => game !== 'lightup') })).rejects.toMatchObject({
    code: 'unknown-game',
  });
});

test('another puzzle than the expected one, and a dialog, are refused', async () => {
  const { id, image, canvas } = await show('lightup');
  await expect(read(image, { game: 'lightup', id: '7x7:a0a2aBo1e1o1aBa0a' })).rejects.toMatchObject({
    code: 'table-changed',
  });
  image.composite([svg(canvas, '<rect x="40" y="70" width="180" height="110" fill="#fafafa"/>')]);
  await expect(read(image, { game: 'lightup', id })).rejects.toMatchObject({
    code: expect.stringMatching(/unknown-game|no-grid/),
  });
});
