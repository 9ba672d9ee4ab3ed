import { Failure } from '../../../contracts/messages/failure.ts';
import { clamp, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import { median } from '../../../lib/geometry/statistics.ts';
import { probe } from './probe.ts';
import { MAX_STICKS, type PileScene } from '../schemas/scene.ts';
import { hexOf } from './pixels/colour.ts';
import { judgeOverlaps } from './crossings.ts';
import { blurOf, explainedShare, looksRuled } from './doubts.ts';
import { findRods } from './rods/find-rods.ts';
import { lookAt } from './pixels/look.ts';
import { weighedByRigidity } from './rigidity.ts';
import { colourAcross, segmentOf, thicknessOf } from './rods/rod.ts';

/** The least share of the things on the table that must be sticks: to say so unasked, and to read them at all. */
const [RECOGNISED, READABLE] = [0.8, 0.5];
const [SHARP, TOO_BLURRED] = [0.9, 1.22];
/** Even the plainest crossing is now and then misread. */
const MAX_CONFIDENCE = 0.99;

const rampOf = (value: number, none: number, full: number) => clamp((value - none) / (full - none), 0, 1);

const noSticks = () =>
  new Failure('unknown-game', 'No sticks were found in the picture; they must be sharp, and stand out from the table.');

/** Reads a pile. Unless sticks are `expected`, the picture must show little else. `loadOpenCv` must have run. */
export async function readPile(bytes: Buffer, { expected = true } = {}): Promise<PileScene> {
  const look = await lookAt(bytes);
  const rods = look ? findRods(look.surface).sort((a, b) => a.y - b.y) : [];
  if (look) probe?.rods(look.surface, rods);
  if (!look || rods.length === 0) throw noSticks();
  const { surface, scale, original } = look;

  const [explained, blur] = [explainedShare(surface, rods), blurOf(surface, rods)];
  if (!expected && (rods.length < 2 || explained < RECOGNISED || looksRuled(surface, rods))) throw noSticks();
  if (explained < READABLE || rods.length > MAX_STICKS) {
    throw new Failure('unsure', 'The picture is too crowded to tell sticks apart, or shows other things among them.');
  }
  if (blur > TOO_BLURRED) throw new Failure('unsure', 'The picture is too blurred to see which stick lies on which.');
  const trust = rampOf(explained, READABLE, 0.95) * (1 - 0.6 * rampOf(blur, SHARP, TOO_BLURRED));

  const overlaps = weighedByRigidity(rods, judgeOverlaps(surface, rods), median(rods.map(thicknessOf)));
  const inPhoto = (point: Point) => point.map((px) => rounded((px + 0.5) / scale, 1)) as Point;
  return {
    game: 'sticks',
    sticks: rods.map((rod, index) => ({
      id: index + 1,
      a: inPhoto(segmentOf(rod).a),
      b: inPhoto(segmentOf(rod).b),
      widthPx: rounded(thicknessOf(rod) / scale, 1),
      colour: hexOf(colourAcross(rod, 0)),
    })),
    crossings: overlaps.map(({ first, second, odds }) => ({
      top: 1 + (odds >= 0 ? first : second),
      bottom: 1 + (odds >= 0 ? second : first),
      confidence: rounded(Math.min(MAX_CONFIDENCE, 1 / (1 + Math.exp(-trust * Math.abs(odds)))), 2),
    })),
    confidence: rounded(trust, 2),
    picture: original,
  };
}
