// The real app's pictures. A test file that imports this has a desktop while it runs.
import sharp from 'sharp';
import { afterAll, beforeAll } from 'vitest';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { showPuzzle } from '../bench/played-puzzle.ts';
import { EXAMPLES } from '../bench/samples.ts';
import { readPicture } from '../see/read.ts';
import { Desktop } from '../simulate/desktop.ts';
import { settle } from '../think/settle.ts';

export const BUDGET_MS = 60_000;
const PLAYED = { share: 0.6, mistakeRate: 0.04, noteRate: 0.3 };

export let desktop;
beforeAll(async () => {
  await loadOpenCv();
  desktop = await Desktop.start();
});
afterAll(() => desktop.close());

const shown = new Map();
/** The real app's picture of a game under way. */
export async function show(game, id = EXAMPLES[game][0], progress = PLAYED) {
  if (!shown.has(id)) shown.set(id, await showPuzzle(desktop, game, id, progress, seededRandom(1)));
  const { canvas, ...puzzle } = shown.get(id);
  return { ...puzzle, canvas, image: sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).png() };
}

export const read = async (image, hints) => settle(await readPicture(await image.toBuffer(), hints), BUDGET_MS);
export const svg = ({ width, height }, body) => ({
  input: Buffer.from(`<svg width="${width}" height="${height}">${body}</svg>`),
});
