import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { problemOf } from '../../../contracts/messages/failure.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { median, range } from '../../../lib/geometry/statistics.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { describeId } from '../rules/notations.ts';
import { type PuzzleName, puzzleOf } from '../schemas/names.ts';
import type { Hints, Puzzle } from '../schemas/scene.ts';
import { readPicture } from '../see/read.ts';
import { PHONE } from '../simulate/phone/body.ts';
import { type Bitmap, Desktop } from '../simulate/desktop.ts';
import { phoneFace } from '../simulate/phone/face.ts';
import { generatePuzzle } from '../simulate/puzzle-app.ts';
import { settle } from '../think/settle.ts';
import { handheldPhoto } from './handheld-photo.ts';
import { showPuzzle } from './played-puzzle.ts';
import { SAMPLES } from './samples.ts';

/** A fresh puzzle; one under way, read as the planner does with its ID known; and one under way with no hint. */
const KINDS = ['fresh', 'playedKnown', 'fresh', 'playedUnknown'] as const;
const SIZE = { widthPx: 720, heightPx: 1280 };
const SETTLE_MS = 5000;
const TARGET_MS = 250;
/** Refusing every photo is quick, and never wrong. */
const LEAST_RIGHT = 0.85;

/** Besides the plain handheld photo. */
export const LOOKS = ['night', 'turned', 'moire', 'screenshot'] as const;
type Look = (typeof LOOKS)[number];

interface Options {
  photos: number;
  firstSeed: number;
  game?: PuzzleName;
  look?: Look[];
  keep?: string;
}

export async function benchVision(options: Options) {
  const { photos, firstSeed, look, keep } = options;
  await loadOpenCv(console.error);
  const desktop = await Desktop.start();
  const tallies: Record<string, Record<string, number>> = {};
  const times: number[] = [];
  try {
    for (const seed of range(photos, firstSeed)) {
      const { kind, truth, hints, photo } = await caseOf(
        desktop,
        seed,
        options.game ? [options.game] : [...SAMPLES.keys()],
        look,
      );
      const began = performance.now();
      const [verdict, detail] = await judge(photo, hints, truth);
      times.push(performance.now() - began);
      for (const group of ['all', kind, truth.game])
        (tallies[group] ??= {})[verdict] = (tallies[group][verdict] ?? 0) + 1;
      if (verdict === 'right') continue;
      console.error(`seed ${seed} ${kind} ${truth.game} ${truth.id.split(':')[0]} ${verdict}: ${detail}`);
      if (keep) await mkdir(keep, { recursive: true }).then(() => writeFile(join(keep, `${seed}.jpg`), photo));
    }
  } finally {
    await desktop.close();
  }
  const medianMs = rounded(median(times), 0);
  const { right = 0, wrong = 0, marksMisread = 0 } = tallies.all ?? {};
  const isAccurate = right >= LEAST_RIGHT * photos && wrong + marksMisread === 0;
  return { photos, ...tallies, medianMs, passed: medianMs < TARGET_MS && isAccurate };
}

async function caseOf(desktop: Desktop, seed: number, games: readonly PuzzleName[], looks: Look[] = []) {
  const random = seededRandom(seed);
  const [game, round] = [games[seed % games.length]!, Math.floor(seed / games.length)];
  const kind = KINDS[round % KINDS.length]!;
  const { pictured, hasNoTop } = SAMPLES.require(game, 'set of samples');
  const { id, width, height } = describeId(game, await generatePuzzle(game, pictured[round % pictured.length]!, seed));
  const share = kind === 'fresh' ? 0 : random.between(0.2, 1.3);
  const { canvas, ...shown } = await showPuzzle(
    desktop,
    game,
    id,
    { share, mistakeRate: 0.04, noteRate: random.next() ** 2, isNight: looks.includes('night') },
    random,
  );
  const known: Hints = puzzleOf(game).cluesMove ? { game, size: { width, height } } : { game, id };
  const quarterTurns = looks.includes('turned') && !hasNoTop ? 1 + (round % 3) : 0;
  const photo = looks.includes('screenshot')
    ? await screenshotOf(canvas, quarterTurns)
    : await handheldPhoto(canvas, random, SIZE, { quarterTurns, moire: looks.includes('moire') ? 0.1 : 0 });
  return { kind, truth: { game, ...shown }, hints: kind === 'playedKnown' ? known : {}, photo };
}

async function screenshotOf(canvas: Bitmap, quarterTurns: number): Promise<Buffer> {
  const { width, height, rgba } = await phoneFace(canvas, SIZE.widthPx / PHONE.widthMm);
  return sharp(rgba, { raw: { width, height, channels: 4 } })
    .rotate(90 * quarterTurns)
    .png()
    .toBuffer();
}

async function judge(photo: Buffer, hints: Hints, truth: Puzzle): Promise<[verdict: string, detail: string]> {
  try {
    const scene = settle(await readPicture(photo, hints), SETTLE_MS);
    const marksOf = ({ marks = [] }: Puzzle) => marks.join('').replace(/\.+$/, '');
    if (scene.game !== truth.game) return ['wrong', `${scene.game} ${scene.id}`];
    const { tookMarksForClues } = SAMPLES.get(truth.game)!;
    if (scene.id !== truth.id) return [tookMarksForClues?.(scene, truth) ? 'marksTakenForClues' : 'wrong', scene.id];
    return marksOf(scene) === marksOf(truth) ? ['right', ''] : ['marksMisread', scene.marks!.join(' ')];
  } catch (error) {
    return ['refused', problemOf(error).message];
  }
}
