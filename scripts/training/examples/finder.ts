import { between, clamp, distance, isInside, mapQuad, type Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { pitchOf } from '../../../lib/imaging/grid/lattice.ts';
import { levelsIn } from '../../../lib/imaging/grid/network.ts';
import { FINDER_STEP_PX, scaleFor, USUAL_AREA_PX, wholeOf } from '../../../lib/imaging/grid/nodes.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Example, Seen } from './seen.ts';

const SIDE_PX = 224;
const SQUARES = SIDE_PX / FINDER_STEP_PX;
/** Each square has a byte for each of these. An offset is 128 more than so many parts of a square, or 0 if there is none. */
const [NODE, ACROSS, DOWN, ROD] = [0, 1, 2, 3];
const OFFSET_PARTS = 40;
const [YES, UNKNOWN] = [1, 2];
const PITCH_PX = { least: 7, most: 130 };

/** A part of the picture at about the scale at which the finder would see it. */
export function finderExample({ photo, truth, specimen, toPicture, isCovered }: Seen, dice: Dice): Example {
  const whole = wholeOf(photo);
  const pitch = truth && pitchOf(truth.lattice);
  const usual = scaleFor(whole, USUAL_AREA_PX) * dice.scale(0.55, 1.25);
  const scale = pitch ? clamp(usual, PITCH_PX.least / pitch, PITCH_PX.most / pitch) : usual;
  const side = SIDE_PX / scale;
  const rods = (specimen.rods ?? []).map((ends) => ends.map(toPicture) as [Point, Point]);

  let middle: Point = [dice.between(0, whole.right), dice.between(0, whole.bottom)];
  if (truth && dice.chance(0.9))
    middle = truth.lattice.toPicture([dice.between(0, truth.width), dice.between(0, truth.height)]);
  else if (rods.length > 0) middle = between(...dice.pick(rods), dice.next());
  const [left, top] = [whole.right, whole.bottom].map((length, axis) =>
    clamp(middle[axis]! - side / 2, 0, Math.max(0, length - 0.93 * side)),
  ) as Point;
  const toView = ([x, y]: Point): Point => [(x - left) * scale, (y - top) * scale];

  const labels = Buffer.alloc(4 * SQUARES ** 2);
  const around = ([x, y]: Point, reachPx: number, visit: (first: number, from: Point) => void) => {
    const spanOf = (px: number) => {
      const [low, high] = [px - reachPx, px + reachPx].map((end) =>
        clamp(Math.round(end / FINDER_STEP_PX), 0, SQUARES),
      ) as Point;
      return range(high - low, low);
    };
    for (const row of spanOf(y)) {
      for (const column of spanOf(x)) {
        const from: Point = [(column + 0.5) * FINDER_STEP_PX, (row + 0.5) * FINDER_STEP_PX];
        if (distance(from, [x, y]) <= reachPx) visit(4 * (row * SQUARES + column), from);
      }
    }
  };

  const others = (specimen.otherLattices ?? []).map((quad) => mapQuad(quad, (corner) => toView(toPicture(corner))));
  around([SIDE_PX / 2, SIDE_PX / 2], SIDE_PX, (first, from) => {
    if (specimen.grid === 'unknown' || others.some((quad) => isInside(from, quad))) labels[first + NODE] = UNKNOWN;
  });
  for (const corner of others.flat()) around(corner, 6, (first) => (labels[first + NODE] = UNKNOWN));

  for (const node of truth ? range((truth.width + 1) * (truth.height + 1)) : []) {
    const [column, row] = [node % (truth!.width + 1), Math.floor(node / (truth!.width + 1))];
    const pixel = truth!.lattice.toPicture([column, row]);
    if (!photo.holds(pixel, 1)) continue;
    const at = toView(pixel);
    const radiusPx = clamp(0.14 * pitch! * scale, 3, 6);
    const isHidden = isCovered(pixel);
    around(at, radiusPx + 1.5, (first, from) => {
      const offset = [0, 1].map((axis) => (at[axis]! - from[axis]!) / FINDER_STEP_PX) as Point;
      const earlier = [ACROSS, DOWN].map((part) => (labels[first + part]! - 128) / OFFSET_PARTS) as Point;
      if (distance(offset, [0, 0]) > distance(earlier, [0, 0])) return;
      labels[first + NODE] = isHidden || distance(at, from) > radiusPx ? UNKNOWN : YES;
      if (!isHidden)
        labels.set(
          offset.map((part) => Math.round(128 + OFFSET_PARTS * part)),
          first + ACROSS,
        );
    });
  }

  // A rod's width is not known, so only its middle line is surely on it.
  for (const [reachPx, label] of [
    [9, UNKNOWN],
    [2.9, YES],
  ] as const) {
    for (const [a, b] of rods) {
      const steps = Math.ceil((distance(a, b) * scale) / (reachPx / 1.5));
      for (const pixel of range(steps + 1).map((step) => between(a, b, step / steps))) {
        if (photo.holds(pixel) && (label === UNKNOWN || !isCovered(pixel)))
          around(toView(pixel), reachPx, (first) => (labels[first + ROD] = label));
      }
    }
  }

  const view = photo.part({ left, top, right: left + side, bottom: top + side }, SIDE_PX, SIDE_PX);
  const context = dice.chance(0.7) ? photo.part(whole, 64, 64) : view;
  return { bytes: [view.getData(), labels], facts: { width: SIDE_PX, height: SIDE_PX, ...levelsIn(context) } };
}
