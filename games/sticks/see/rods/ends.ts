// A pencil's point, ferrule and eraser have colours of their own, and often the table's, so tracing stops short of them.
import { levelOf, unlikeness } from '../pixels/colour.ts';
import type { Surface } from '../pixels/surface.ts';
import { STOUT } from '../pixels/thickness.ts';
import { isWithin, placeOn, type Rod } from './rod.ts';

/** These are in widths. */
const LONGEST_PART = 3.5;
const LONGEST_GAP = 0.6;
const STEP = 0.2;
/** Logarithms of ratios of brightness: enough to go on, and enough to end there. */
const EDGES = { faint: 0.04, plain: 0.12 };
const TINTED = 0.13;

export function withItsEnds(surface: Surface, rod: Rod, others: Rod[]): Rod {
  // On a more slender stick such parts are a small share of the length, and shadows reach far.
  if (rod.to - rod.from > STOUT * surface.stickWidth) return rod;
  return { ...rod, from: endFrom(surface, rod, others, rod.from, -1), to: endFrom(surface, rod, others, rod.to, 1) };
}

function endFrom(surface: Surface, rod: Rod, others: Rod[], start: number, way: number): number {
  const isBlunt = [-0.35, 0.35].every(
    (side) => surface.raised(...placeOn(rod, start - 0.7 * way * rod.width, side * rod.width)) > 0.5,
  );
  if (!isBlunt) return start;
  let [end, gap] = [start, 0];
  for (let widths = STEP; widths < LONGEST_PART && gap < LONGEST_GAP; widths += STEP) {
    const along = start + way * widths * rod.width;
    const place = placeOn(rod, along);
    if (others.some((other) => isWithin(other, ...place, 0.75))) {
      if (gap > 0) break;
      continue;
    }
    const colourAt = (aside: number) => surface.colour(...placeOn(rod, along, aside * rod.width));
    const levelAt = (aside: number) => Math.log(20 + levelOf(colourAt(aside)));
    // A shadow's edges are softer than a rod's, and lie to one side.
    const edges = Math.min(...[-1, 1].map((side) => Math.abs(levelAt(0.35 * side) - levelAt(0.7 * side))));
    const isRaised = surface.raised(...place) > 0.5;
    const isTable = [-1.2, 1.2].some(
      (aside) => levelAt(0) < levelAt(aside) + EDGES.plain && unlikeness(colourAt(0), colourAt(aside)) < TINTED,
    );
    const isAlone = !others.some((other) => isWithin(other, ...place, 1.5));
    if (isRaised ? !isTable : isAlone && edges > EDGES.plain) [end, gap] = [along, 0];
    else if (!isRaised && edges < EDGES.faint) gap += STEP;
  }
  return end;
}
