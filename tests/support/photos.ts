import sharp from 'sharp';
import { handheldPhoto } from '../../games/puzzles/bench/handheld-photo.ts';
import { Desktop } from '../../games/puzzles/simulate/desktop.ts';
import { screenshot } from '../../games/puzzles/simulate/puzzle-app.ts';
import { seededRandom } from '../../lib/geometry/random.ts';

export const PUZZLE = '8x8:AbCbajabBaeeEBAbgCBFb';

/** The real app's picture of a puzzle, as a screenshot and as a handheld photo. */
export async function picturesOf(id = PUZZLE, seed = 2, game = 'unruly') {
  const desktop = await Desktop.start();
  const canvas = await screenshot(desktop, game, id).finally(() => desktop.close());
  const raw = { width: canvas.width, height: canvas.height, channels: 3 };
  return {
    screenshot: await sharp(canvas.rgb, { raw }).png().toBuffer(),
    photo: await handheldPhoto(canvas, seededRandom(seed)),
  };
}

export const blankPicture = () =>
  sharp({ create: { width: 640, height: 480, channels: 3, background: 'tan' } })
    .jpeg()
    .toBuffer();
