import { isFailure, problemOf } from '../../../contracts/messages/failure.ts';
import { distance, rounded } from '../../../contracts/messages/geometry.ts';
import { median, range } from '../../../lib/geometry/statistics.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import type { BoardHints, BoardScene } from '../schemas/scene.ts';
import { readBoardIn } from '../see/read-board.ts';
import { ALTERATIONS, altered } from './alterations.ts';
import { generatedPhoto } from './generated.ts';
import { type LabelledPhoto, photosIn } from './labelled.ts';

const MAX_MEDIAN_MS = { givenCorners: 50, unknownCorners: 500 };
/** As shares of the photos, many of which are harsh on purpose. */
const LEAST_RIGHT = { givenCorners: 0.7, unknownCorners: 0.5 };
const MOST_WRONG = 0.12;

const WARM_UP_PHOTOS = 8;

interface Options {
  photos: number;
  firstSeed: number;
  folder?: string;
  altered?: boolean;
}

interface Trial {
  verdict: 'right' | 'refused' | 'wrong';
  ms: number;
  cornerErrorPx?: number;
}

export async function benchBoards(options: Options) {
  await loadOpenCv(console.error);
  // All are made first, and the first few are read once untimed: a service reads with warm code and no other work.
  const photos: LabelledPhoto[] = [];
  for await (const photo of photosFor(options)) photos.push(photo);
  // One kind after the other, so that neither is timed while the other's garbage is collected.
  const given = await attemptAll(photos, ({ rows, corners }) => ({ size: rows.length, corners }));
  const unknown = await attemptAll(
    photos.filter(({ needsCorners }) => !needsCorners),
    () => ({}),
  );
  const [givenCorners, unknownCorners] = [summary(given), summary(unknown)];
  const isQuick =
    givenCorners.medianMs < MAX_MEDIAN_MS.givenCorners && unknownCorners.medianMs < MAX_MEDIAN_MS.unknownCorners;
  const isAccurate = ({ photos, right, wrong }: typeof givenCorners, leastRight: number) =>
    right >= leastRight * photos && wrong <= MOST_WRONG * photos;
  const passed =
    isQuick &&
    isAccurate(givenCorners, LEAST_RIGHT.givenCorners) &&
    isAccurate(unknownCorners, LEAST_RIGHT.unknownCorners);
  // The limits are for 720p, and a folder holds photos of any size.
  return { givenCorners, unknownCorners, ...(!options.folder && { passed }) };
}

async function* photosFor({ photos, firstSeed, folder, ...options }: Options): AsyncGenerator<LabelledPhoto> {
  if (folder) {
    for await (const photo of photosIn(folder)) {
      if (!options.altered) yield photo;
      else for (const how of Object.keys(ALTERATIONS)) yield altered(photo, how);
    }
    return;
  }
  for (const seed of range(photos, firstSeed)) yield generatedPhoto(seed);
}

async function attemptAll(photos: LabelledPhoto[], hintsFor: (photo: LabelledPhoto) => BoardHints): Promise<Trial[]> {
  for (const photo of photos.slice(0, WARM_UP_PHOTOS))
    await readBoardIn(photo.bytes, hintsFor(photo)).catch(() => undefined);
  const trials = [];
  for (const photo of photos) trials.push(await attempt(photo, hintsFor(photo)));
  return trials;
}

async function attempt(photo: LabelledPhoto, hints: BoardHints): Promise<Trial> {
  const began = performance.now();
  const answer = await readBoardIn(photo.bytes, hints).then(
    (scene) => ({ scene }),
    (error: unknown) => ({ error }),
  );
  const ms = performance.now() - began;
  const trial =
    'scene' in answer
      ? judge(answer.scene, photo)
      : ({ verdict: photo.hasHand && isFailure(answer.error, 'occluded') ? 'right' : 'refused' } as const);
  if (trial.verdict !== 'right') {
    const detail =
      'error' in answer ? problemOf(answer.error).message : `read as ${answer.scene.size}x${answer.scene.size}`;
    console.error(`${photo.name}, corners ${hints.corners ? 'given' : 'unknown'}, ${trial.verdict}: ${detail}`);
  }
  return { ...trial, ms };
}

/** A board that stands on a corner has no one top left, so the label is turned to begin where the scene does. */
function judge(scene: BoardScene, photo: LabelledPhoto): Omit<Trial, 'ms'> {
  const gaps = photo.corners.map((corner) => distance(corner, scene.corners[0]));
  const turns = gaps.indexOf(Math.min(...gaps));
  const turnedLeft = (rows: string[]) => rows.map((_, at) => rows.map((marks) => marks.at(-1 - at)).join(''));
  const truth = range(turns).reduce(turnedLeft, photo.rows).join('');
  const read = scene.rows.join('');
  const isRight = read.length === truth.length && [...truth].every((mark, at) => mark === '?' || mark === read[at]);
  const errors = scene.corners.map((corner, at) => distance(corner, photo.corners[(at + turns) % 4]!));
  return { verdict: isRight ? 'right' : 'wrong', cornerErrorPx: Math.max(...errors) };
}

function summary(trials: Trial[]) {
  const count = (wanted: Trial['verdict']) => trials.filter(({ verdict }) => verdict === wanted).length;
  return {
    photos: trials.length,
    right: count('right'),
    refused: count('refused'),
    wrong: count('wrong'),
    medianWorstCornerPx: rounded(median(trials.flatMap(({ cornerErrorPx }) => cornerErrorPx ?? [])), 2),
    medianMs: rounded(median(trials.map(({ ms }) => ms)), 1),
  };
}
