import { Failure } from '../../../contracts/messages/failure.ts';
import { clamp, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import { median } from '../../../lib/geometry/statistics.ts';
import { rodsIn, rodsOn } from '../../../lib/imaging/grid/rods.ts';
import { probe } from './probe.ts';
import { MAX_STICKS, type PileScene } from '../schemas/scene.ts';
import { hexOf } from './pixels/colour.ts';
import { judgeOverlaps } from './crossings.ts';
import {
  blurOf,
  explainedShare,
  isLattice,
  isOneSet,
  isPlainPile,
  looksRuled,
  raisedAround,
  leavesOutAStick,
} from './doubts.ts';
import { findRods } from './rods/find-rods.ts';
import { areAllLikely, type Belief, believed, LIKELY } from './gate.ts';
import { type Look, lookAt, viewsOf } from './pixels/look.ts';
import { weighedByRigidity } from './rigidity.ts';
import { colourAcross, type Rod, segmentOf, thicknessOf } from './rods/rod.ts';

/** The least share of the things on the table that must be sticks: to say so unasked, and to read them at all. */
const [RECOGNISED, READABLE] = [0.8, 0.5];
const [SHARP, TOO_BLURRED] = [0.9, 1.22];
/** Even the plainest crossing is now and then misread. */
const MAX_CONFIDENCE = 0.99;

const rampOf = (value: number, none: number, full: number) => clamp((value - none) / (full - none), 0, 1);

const noSticks = () =>
  new Failure('unknown-game', 'No sticks were found in the picture; they must be sharp, and stand out from the table.');

/** Reads a photo. Unless sticks are `expected`, it must show little else. `loadOpenCv` must have run. */
export async function readPile(bytes: Buffer, { expected = true } = {}): Promise<PileScene> {
  // With no game named, the network has looked at the photo already, and most photos end here.
  const early = expected ? undefined : await rodsIn(bytes);
  if (early && early.most < LIKELY) throw noSticks();
  const views = await viewsOf(bytes);
  const look = await lookAt(bytes, views);
  const traced = look ? findRods(look.surface) : [];
  if (look) probe?.rods(look.surface, traced);
  if (!look || traced.length === 0) throw noSticks();
  const { surface, scale } = look;
  // The network would add a third to the time.
  if (expected && isPlainPile(surface, traced)) return pileOf(look, traced, explainedShare(surface, traced));

  const seen = early ?? rodsOn(views.first);
  const belief: Belief = ([x, y]) => seen([(x + 0.5) / scale, (y + 0.5) / scale]);
  const rods = believed(surface, traced, belief);
  probe?.rods(surface, rods);
  if (rods.length === 0 || !isOneSet(rods) || isLattice(rods)) throw noSticks();
  const raised = raisedAround(surface, rods);
  // Coins, crumbs and the like beside the pile do not count against it.
  const rodLike = raised.filter((at) => belief(at) > LIKELY);
  if (!expected) {
    // Unasked, they do count if any of the rods is in doubt.
    const share = explainedShare(surface, rods, areAllLikely(rods, belief) ? rodLike : raised);
    if (rods.length < 2 || share < RECOGNISED || looksRuled(surface, rods)) throw noSticks();
  }
  const pile = pileOf(look, rods, explainedShare(surface, rods, rodLike));
  if (leavesOutAStick(surface, rods, rodLike)) {
    throw new Failure(
      'unsure',
      'Some of the sticks cannot be made out; they must stand out from the table and from each other.',
    );
  }
  return pile;
}

/** Reads a rig's mat, on which nothing but sticks belongs. */
export async function readMat(bytes: Buffer): Promise<PileScene> {
  const look = await lookAt(bytes, await viewsOf(bytes));
  const rods = look ? findRods(look.surface) : [];
  if (look) probe?.rods(look.surface, rods);
  if (!look || rods.length === 0) throw noSticks();
  return pileOf(look, rods, explainedShare(look.surface, rods));
}

function pileOf({ surface, scale, original }: Look, rods: Rod[], explained: number): PileScene {
  const blur = blurOf(surface, rods);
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
