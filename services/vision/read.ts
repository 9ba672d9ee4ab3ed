import { Failure, isFailure } from '../../contracts/failure.ts';
import { isConvexClockwise, mapQuad, type Quad, rounded } from '../../contracts/geometry.ts';
import { PUZZLES } from '../../contracts/names.ts';
import type { Hints, PictureSize, Scene } from '../../contracts/scene.ts';
import { Cells } from './grid/cells.ts';
import { findGrids } from './grid/find-grids.ts';
import { cv } from './opencv.ts';
import { decodePicture } from './picture.ts';
import { readerOf, READERS } from './puzzles/readers.ts';

const WORKING_SIDE_PX = 1600;
const MAX_GRIDS_TRIED = 4;

/** Reads the puzzle in a picture. `loadOpenCv` must have run. */
export async function readPicture(bytes: Buffer, hints: Hints = {}): Promise<Scene> {
  const { original, scale, width, height, rgb } = await decodePicture(bytes, WORKING_SIDE_PX);
  if (hints.corners) checkCorners(hints.corners, original);
  const games = hints.game ? [hints.game] : PUZZLES.filter((game) => game in READERS);
  const expected = hints.id ? readerOf(games[0]!).sizeOf(hints.id) : hints.size;
  const colour = new cv.Mat(rgb, height, width, cv.CV_8UC3);
  const grids = findGrids(colour.cvtColor(cv.COLOR_RGB2GRAY), {
    corners: hints.corners && mapQuad(hints.corners, ([x, y]) => [x * scale, y * scale]),
    size: expected,
  });

  let refusal: Failure | undefined;
  for (const grid of grids.slice(0, MAX_GRIDS_TRIED)) {
    const cells = new Cells(colour, grid);
    for (const game of games) {
      try {
        const { id, marks, confidence } = readerOf(game).read(cells, hints.id);
        const corners = mapQuad(grid.corners, ([x, y]) => [rounded(x / scale, 1), rounded(y / scale, 1)]);
        const size = { width: grid.width, height: grid.height };
        return { game, id, marks, ...size, corners, picture: original, confidence: rounded(confidence, 2) };
      } catch (error) {
        if (!isFailure(error, 'unknown-game', 'unsure')) throw error;
        if (!refusal || (refusal.code === 'unknown-game' && error.code === 'unsure')) refusal = error;
      }
    }
  }
  const size = expected ? `${expected.width}x${expected.height} ` : '';
  throw (
    refusal ??
    new Failure('no-grid', `No ${size}puzzle grid was found in the picture; it must be whole, sharp and in view.`)
  );
}

export function checkCorners(corners: Quad, { widthPx, heightPx }: PictureSize): void {
  if (corners.some(([x, y]) => x < 0 || y < 0 || x > widthPx || y > heightPx)) {
    throw new Failure('bad-input', `A corner lies outside the picture, which is ${widthPx}x${heightPx}.`);
  }
  if (!isConvexClockwise(corners)) throw new Failure('bad-input', 'The corners must run clockwise from the top left.');
}
