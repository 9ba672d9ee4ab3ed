import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { isConvexClockwise, mapQuad, type Quad, rounded } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { cv } from '../../../lib/imaging/opencv.ts';
import { checkCorners, decodePicture } from '../../../lib/imaging/picture.ts';
import { describeId, matchForms } from '../rules/notations.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Hints, Scene } from '../schemas/scene.ts';
import type { Cells } from './grid/cells.ts';
import { findGrids } from './grid/find-grids.ts';
import { Photo } from './pixels/photo.ts';
import { Unsure } from './parts/doubts.ts';
import { probe } from './probe.ts';
import { READERS } from './readers.ts';

const WORKING_SIDE_PX = 1600;
/** Shrinking a picture this little would cost time and detail. */
const WEBCAM_SIDE_PX = 1920;
const MAX_GRIDS_TRIED = 14;
/** Of several refusals, the one that says most about the picture stands. */
const REFUSALS = ['unknown-game', 'unsure', 'table-changed'] as const;
const rankOf = (game: PuzzleName) => READERS.get(game)!.rank ?? Number.MAX_VALUE;
const IN_ORDER = [...READERS.keys()].sort((a, b) => rankOf(a) - rankOf(b));

/** Reads the puzzle in a picture. `loadOpenCv` must have run. */
export async function readPicture(bytes: Buffer, hints: Hints = {}): Promise<Scene> {
  const { original, scale, width, height, rgb } = await decodePicture(bytes, WORKING_SIDE_PX, WEBCAM_SIDE_PX);
  if (hints.corners) checkCorners(hints.corners, original);
  const named = hints.game ?? (hints.id ? gameOfId(hints.id) : undefined);
  const kind = named === undefined ? undefined : READERS.require(named, 'reader').grid;
  const puzzle = hints.id ? describeId(named!, hints.id) : undefined;
  const size = puzzle ?? hints.size;
  const photo = new Photo(new cv.Mat(rgb, height, width, cv.CV_8UC3), rgb);
  const scaled = (quad: Quad) => mapQuad(quad, ([x, y]) => [x * scale, y * scale]);
  const corners = hints.corners && scaled(hints.corners);
  const near =
    hints.near && isConvexClockwise(hints.near.corners)
      ? { ...hints.near, corners: scaled(hints.near.corners) }
      : undefined;
  const placeOf = (cells: Cells) => ({
    width: cells.width,
    height: cells.height,
    corners: mapQuad(cells.corners, ([x, y]) => [rounded(x / scale, 1), rounded(y / scale, 1)]),
    picture: original,
  });

  const refusals: Failure[] = [];
  let tried = 0;
  for (const grid of findGrids(photo, { corners, size, near }, kind ?? { first: 'cells' })) {
    probe?.grid(grid);
    for (const game of named ? [named] : IN_ORDER) {
      const reader = READERS.get(game)!;
      try {
        if (!reader.resembles(grid, named !== undefined)) continue;
        probe?.grid(grid, game);
        const { cells, confidence, ...reading } = reader.read(grid, { game, puzzle, corrections: hints.corrections });
        return { game, ...reading, ...placeOf(cells), confidence: rounded(confidence, 2) };
      } catch (error) {
        if (!isFailure(error, ...REFUSALS)) throw error;
        probe?.refuse(error);
        const doubt = error instanceof Unsure &&
          error.code === 'unsure' && { ...error.reading, ...placeOf(error.cells) };
        refusals.push(doubt ? new Failure(error.code, error.message, { game, ...doubt }) : error);
      }
    }
    if (Math.min(grid.width, grid.height) >= 4) refusals.push(noSupportedGame(grid, named));
    if (++tried === MAX_GRIDS_TRIED) break;
  }
  const rank = ({ code }: Failure) => REFUSALS.findIndex((other) => other === code);
  throw refusals.sort((a, b) => rank(b) - rank(a))[0] ?? noGrid(size);
}

function gameOfId(id: string): PuzzleName {
  const { game } = matchForms(id);
  if (game) return game;
  throw new Failure('bad-input', 'The form of this game ID does not tell which puzzle it is. Name the game too.');
}

const noGrid = (size?: GridSize) =>
  new Failure(
    'no-grid',
    `No ${size ? `${size.width}x${size.height} ` : ''}puzzle grid was found in the picture; it must be whole, sharp and in view.`,
  );

const noSupportedGame = ({ width, height }: GridSize, game?: PuzzleName) =>
  new Failure(
    'unknown-game',
    `The ${width}x${height} grid in the picture is not ${game ?? 'a supported game'}, or is a variant of it, or is partly hidden.`,
  );
