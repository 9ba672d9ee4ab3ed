import sharp from 'sharp';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { showPuzzle } from '../bench/played-puzzle.ts';
import { EXAMPLES, SAMPLES } from '../bench/samples.ts';
import { puzzleNames } from '../schemas/names.ts';
import { READERS } from '../see/readers.ts';
import { desktop, read, show } from './app-pictures.ts';

const installed = (games) => games.filter((game) => puzzleNames().includes(game));

// Where marks look like clues, the puzzle's own tests say how well they are told apart.
test.each(
  puzzleNames().filter((game) => SAMPLES.get(game).pictured.length > 0 && !SAMPLES.get(game).tookMarksForClues),
)("a game of %s under way is recognised, and its clues are told from the player's marks", async (game) => {
  const { id, marks, image } = await show(game);
  const hints = SAMPLES.get(game).hidesClues ? { game, id } : {};
  expect(await read(image, hints)).toMatchObject({ game, id, ...(marks && { marks }) });
});

// The game ID of these pictures may lack a secret, or a number that the grid does not show.
test.each([
  ['unequal', 0.4],
  ['magnets', 0],
  ['samegame', 0.4],
  ['mines', 0.4],
  ['guess', 0],
])('%s is read as what it shows, with %f of it played', async (game, share) => {
  const { id, marks, image } = await show(game, undefined, { share });
  const [scene, { signs }] = [await read(image, { game }), READERS.get(game)];
  expect(signs.shown(scene.id, scene.marks)).toEqual(signs.shown(id, marks));
});

test.each(installed(['unruly', 'lightup', 'galaxies', 'pearl', 'tents']))(
  "%s is read in Android's night theme",
  async (game) => {
    const id = EXAMPLES[game][0];
    const { canvas, marks } = await showPuzzle(desktop, game, id, { share: 0.4, isNight: true }, seededRandom(1));
    const image = sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).png();
    expect(await read(image, { game })).toMatchObject({ id, marks });
  },
);

test.each(
  [
    ['range', 90],
    ['tents', 180],
  ].filter(([game]) => SAMPLES.has(game)),
)('%s is read when turned by %i degrees, and with its ID known', async (game, degrees) => {
  const { id, marks, image } = await show(game);
  expect(await read(image.rotate(degrees))).toMatchObject({ game, id, marks });
  expect(await read(image, { game, id })).toMatchObject({ id, marks });
});
