// Follows a rod along its line, under other sticks and through shadows, to find where it ends.
import { clamp } from '../../../../contracts/messages/geometry.ts';
import { DARK, levelOf, unlikeness } from '../pixels/colour.ts';
import { acrossOf, colourAcross, isWithin, placeOn, type Rod, slantOf } from './rod.ts';
import type { Surface } from '../pixels/surface.ts';

/** The length that the sticks of a set share. */
export interface UsualLength {
  length: number;
  tolerance: number;
}

const STEPS_PER_WIDTH = 3;
/** What a width of length counts for, where the table shows on the line. A width in plain sight counts 1. */
const ON_TABLE = -2.5;
const HIDDEN = -0.03;
/** The search stops after this many widths of bare table. */
const LONGEST_GAP = 4;
/** In widths: other rods further off than this have no bearing on a point. */
const NEAR = 1.8;
const CLEAR_EDGE = 0.07;
const SAME_COLOUR = 0.13;
/** Each width of odd length costs less than one in plain sight earns, so a broken stick is seen as it is. */
const ODD_LENGTH = 0.35;
const MAX_ODD_LENGTH = 10;

/** With `all` the others undefined, nothing is known yet about the rest of the pile, and anything raised may be a cover. */
export function traced(surface: Surface, rod: Rod, all?: Rod[], usual?: UsualLength): Rod {
  const others = all && reaching(rod, all);
  const step = surface.stickWidth / STEPS_PER_WIDTH;
  function walk(way: number): number[] {
    const scores: number[] = [];
    for (let bare = 0; bare < LONGEST_GAP * STEPS_PER_WIDTH;) {
      const score = evidenceAt(surface, rod, way * (scores.length + 0.5) * step, others);
      bare = score < ON_TABLE / 2 ? bare + 1 : Math.max(0, bare - 0.5);
      scores.push(score / STEPS_PER_WIDTH);
    }
    return scores;
  }
  const behind = walk(-1).reverse();
  const scores = [...behind, ...walk(1)];
  const totals = [0];
  for (const score of scores) totals.push(totals.at(-1)! + score);

  // Pencils wear down, so unless the lengths agree closely, a short one is no surprise.
  const isOfOneLength = usual && usual.tolerance < 0.05 * usual.length;
  const costs = totals.map((_, steps) => {
    if (!usual || (!isOfOneLength && steps * step < usual.length && usual.length < 18 * surface.stickWidth)) return 0;
    const misfit = Math.max(0, Math.abs(steps * step - usual.length) - usual.tolerance) / surface.stickWidth;
    // Half as long again is two sticks end to end, however well they show.
    return steps * step > 1.5 * usual.length + usual.tolerance
      ? Infinity
      : Math.min(MAX_ODD_LENGTH, ODD_LENGTH * misfit);
  });
  let [first, last] = bestStretch(totals, costs);
  // An end that goes under another stick lies somewhere beneath it; halfway is the best guess.
  const tucked = (beyond: number[]) =>
    Math.min(STEPS_PER_WIDTH, beyond.findIndex((score) => score * STEPS_PER_WIDTH < 4 * HIDDEN) / 2);
  const isWhole = isOfOneLength && (last - first) * step > usual.length - usual.tolerance;
  if (others && !isWhole)
    [first, last] = [first - tucked(scores.slice(0, first).reverse()), last + tucked(scores.slice(last))];
  return { ...rod, from: (first - behind.length) * step, to: (last - behind.length) * step };
}

/** Where the running total gains most, less the cost of that many steps. */
function bestStretch(totals: number[], costs: number[]): [number, number] {
  let best = -Infinity;
  let stretch: [number, number] = [0, 0];
  for (let start = 0; start < totals.length; start++) {
    for (let end = start + 1; end < totals.length; end++) {
      const merit = totals[end]! - totals[start]! - costs[end - start]!;
      if (merit <= best) continue;
      best = merit;
      stretch = [start, end];
    }
  }
  return stretch;
}

/** How many widths of the rod show what none of the others accounts for. */
export function supportOf(surface: Surface, rod: Rod, all: Rod[]): number {
  const others = reaching(rod, all);
  let support = 0;
  for (let along = rod.from; along < rod.to; along += surface.stickWidth / 2) {
    support += Math.max(-1, evidenceAt(surface, rod, along, others)) / 2;
  }
  return support;
}

/** Whether the rod is here no more than the shaded side of another, or the deep shadow beside that. */
function isSideOf({ stickWidth }: Surface, other: Rod, rod: Rod, x: number, y: number): boolean {
  if (slantOf(rod, other) > 0.08) return false;
  const [own, others] = [colourAcross(rod, 0), colourAcross(other, 0)];
  if (levelOf(own) < DARK && levelOf(others) > 2 * levelOf(own)) return true;
  return Math.abs(acrossOf(other, x, y)) < 0.6 * stickWidth && unlikeness(own, others) < 2 * SAME_COLOUR;
}

/** From 0 to 1: whether the picture has the rod's colour, so far to one side of a point on its axis. */
function likenessAt(surface: Surface, rod: Rod, x: number, y: number, across: number): number {
  const seen = surface.colour(x - across * rod.dy, y + across * rod.dx);
  return 1 - clamp(unlikeness(seen, colourAcross(rod, across)) / SAME_COLOUR - 0.5, 0, 1);
}

/** Those that come near the rod's line anywhere. */
const reaching = (rod: Rod, others: Rod[]) =>
  others.filter((other) => {
    const [first, last] = [acrossOf(rod, ...placeOn(other, other.from)), acrossOf(rod, ...placeOn(other, other.to))];
    return Math.min(first, last) <= NEAR * other.width && Math.max(first, last) >= -NEAR * other.width;
  });

function rodsNear(rods: Rod[], x: number, y: number): Rod[] {
  const near = [];
  for (const rod of rods) if (isWithin(rod, x, y, NEAR)) near.push(rod);
  return near;
}

function evidenceAt(surface: Surface, rod: Rod, along: number, others: Rod[] | undefined): number {
  const { dx, dy, width } = rod;
  const x = rod.x + along * dx;
  const y = rod.y + along * dy;
  const near = others && rodsNear(others, x, y);
  if (near?.some((other) => isSideOf(surface, other, rod, x, y))) return HIDDEN;

  let edges = 1;
  let ownEdges = 0;
  for (let side = -1; side <= 1; side += 2) {
    let strength = 0;
    for (let reach = 0.4; reach < 0.65; reach += 0.1) {
      strength = Math.max(strength, surface.edge(x - side * reach * width * dy, y + side * reach * width * dx, dx, dy));
    }
    const insideX = x - 0.3 * side * width * dy;
    const insideY = y + 0.3 * side * width * dx;
    const isBorrowed = near?.some((other) => slantOf(rod, other) < 0.3 && isWithin(other, insideX, insideY, 0.55));
    const edge = isBorrowed ? 0 : Math.min(1, strength / CLEAR_EDGE);
    edges = Math.min(edges, edge);
    if (edge > 0) ownEdges += (edge * likenessAt(surface, rod, x, y, 0.25 * side * width)) / 2;
  }

  const isCovered = near?.some((other) => isWithin(other, x, y, 0.7));
  const alike = likenessAt(surface, rod, x, y, 0);
  const raised = Math.max(
    surface.raised(x, y),
    surface.raised(x - 0.2 * width * dy, y + 0.2 * width * dx),
    surface.raised(x + 0.2 * width * dy, y - 0.2 * width * dx),
  );
  // A painted band or a bare point has another colour, but both edges, or the table on both sides.
  const reach = 1.1 * surface.stickWidth;
  const flanked =
    1 - Math.max(surface.raised(x - reach * dy, y + reach * dx), surface.raised(x + reach * dy, y - reach * dx));
  const shown = Math.max(ownEdges, 0.5 * edges, near && !isCovered ? 0.65 * flanked : 0);
  const unseen = !near ? 0.25 * alike - 0.2 : isCovered ? HIDDEN : 0.9 * alike - 0.45;
  const onRaised = unseen + (1 - unseen) * (isCovered || !near ? Math.max(0, 1.3 * shown - 0.3) : shown);
  // In a shadow, a stick of the table's hue looks like the table.
  const onTable = isCovered ? -0.3 : ON_TABLE * (1 - ownEdges * alike);
  return raised * onRaised + (1 - raised) * onTable;
}
