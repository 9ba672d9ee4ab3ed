import { clamp } from '../../../contracts/messages/geometry.ts';
import { median, range } from '../../../lib/geometry/statistics.ts';
import type { Box, Cells } from './grid/cells.ts';
import { hasBlackMargin } from './grid/theme.ts';

/**
 * Sorts flat cells into dark, middle and light by local contrast alone. Light multiplies brightness, so the step
 * in log brightness between two neighbouring spots depends on their shades and hardly on the shadow that they
 * share. The shades that best explain all steps are found together, which lets a cell's other neighbours outvote
 * one step that a shadow's edge has spoilt. The light margin round the grid anchors the whole.
 */
export interface Shades {
  /** Per cell: 0 dark, 1 middle, 2 light. */
  shades: number[];
  /** Per cell and shade: how badly it would explain the steps. A lead of 1 leaves no doubt. */
  costs: number[][];
  /** The share of steps that the shades leave unexplained, inside the grid and on its worst side. */
  misfit: { inside: number; margin: number };
}

interface Step {
  from: number;
  to: number;
  /** Measured at two places along a shared side, or at a shared corner. */
  rises: number[];
}

interface MarginStep {
  cell: number;
  side: number;
  rises: number[];
}

/** Log brightness of each shade and of the margin, with the middle shade at 0. */
type Levels = [dark: number, middle: 0, light: number, margin: number];

const SHADES = [0, 1, 2];
const PAIRS = range(9);
const MARGIN = 3;
/** As on a screenshot. A camera's tone curve, and glare, scale them. */
const PLAIN_LEVELS: Levels = [-0.82, 0, 0.48, 0.56];
const CONTRASTS = [0.45, 0.7, 1, 1.45];
const GLARE_SHRINK = 0.55;
/** Spots lie clear of the cell's border, its bevel, and the red frames and signs with which the app shows errors. */
const NEAR = 0.22;
const FAR = 0.61;
const SPOTS = [NEAR, FAR];
const SPOT_SIZE = 0.17;
const MARGIN_SPOT = 0.2;

export function sortShades(cells: Cells): Shades {
  const { width, height } = cells;
  const { steps, marginSteps } = measureSteps(cells);
  const fits = CONTRASTS.map((contrast) => {
    let levels = PLAIN_LEVELS.map((level) => level * contrast) as Levels;
    levels = refitLevels(levels, bestShades(infer(width * height, steps, marginSteps, levels)), steps, marginSteps);
    const costs = infer(width * height, steps, marginSteps, levels);
    const shades = bestShades(costs);
    const errors = steps.map((step) => error(step.rises, levels[shades[step.to]!]! - levels[shades[step.from]!]!));
    const marginErrors = marginSteps.map(({ cell, rises }) => error(rises, levels[MARGIN] - levels[shades[cell]!]!));
    const total = [...errors, ...marginErrors].reduce((sum, value) => sum + Math.min(value, 0.5), 0);
    return { levels, costs, shades, errors, marginErrors, total };
  });
  const { levels, costs, shades, errors, marginErrors } = fits.reduce((a, b) => (b.total < a.total ? b : a));

  const gap = smallestGap(levels);
  const unexplained = (values: number[]) => values.filter((value) => value > 0.6 * gap).length / (values.length || 1);
  const sides = range(4).map((side) => unexplained(marginErrors.filter((_, i) => marginSteps[i]!.side === side)));
  return {
    shades,
    costs: costs.map((cost) => cost.map((value) => value / (3 * gap))),
    misfit: { inside: unexplained(errors), margin: Math.max(...sides) },
  };
}

function measureSteps(cells: Cells) {
  const { width, height } = cells;
  const spot = (left: number, top: number) => {
    const box: Box = { left, top, right: left + SPOT_SIZE, bottom: top + SPOT_SIZE };
    return Math.log(median(cells.brightness(box)) + 10);
  };
  const [before, after] = [-MARGIN_SPOT - SPOT_SIZE, 1 + MARGIN_SPOT];
  const steps: Step[] = [];
  const marginSteps: MarginStep[] = [];
  for (const cell of range(width * height)) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const rows = SPOTS.map((at) => (along: number) => spot(x + along, y + at));
    const columns = SPOTS.map((at) => (along: number) => spot(x + at, y + along));
    const toNext = (lines: Probe[]) => lines.map(riseToNextCell);
    const toMargin = (lines: Probe[], from: number, to: number) => lines.map((line) => line(to) - line(from));
    if (x + 1 < width) steps.push({ from: cell, to: cell + 1, rises: toNext(rows) });
    else marginSteps.push({ cell, side: 0, rises: toMargin(rows, FAR, after) });
    if (y + 1 < height) steps.push({ from: cell, to: cell + width, rises: toNext(columns) });
    else marginSteps.push({ cell, side: 1, rises: toMargin(columns, FAR, after) });
    // On a full board like shades meet mostly at corners, and a step of nothing is the one that glare cannot blur.
    if (y + 1 < height && x + 1 < width) {
      const falling: Probe = (along) => spot(x + along, y + along);
      const rising: Probe = (along) => spot(x + along, y + 1 + NEAR + FAR - along);
      steps.push({ from: cell, to: cell + width + 1, rises: toNext([falling]) });
      steps.push({ from: cell + width, to: cell + 1, rises: toNext([rising]) });
    }
    if (x === 0) marginSteps.push({ cell, side: 2, rises: toMargin(rows, NEAR, before) });
    if (y === 0) marginSteps.push({ cell, side: 3, rises: toMargin(columns, NEAR, before) });
  }
  // The black margin of the night anchors nothing.
  return { steps, marginSteps: cells.isCroppedTight || hasBlackMargin(cells) ? [] : marginSteps };
}

/** Log brightness along a line through the grid. */
type Probe = (along: number) => number;

/** A slope that both cells share is the light's, and it goes on between them. */
function riseToNextCell(line: Probe): number {
  const [a, b, c, d] = [line(NEAR), line(FAR), line(1 + NEAR), line(1 + FAR)];
  const sharedSlope = median([b - a, d - c, 0]) / (FAR - NEAR);
  return c - b - sharedSlope * (1 + NEAR - FAR);
}

/** Glare adds light, which shrinks a step but never turns it round or widens it; so falling short costs less. */
function error(rises: number[], expected: number): number {
  let sum = 0;
  for (const rise of rises) {
    const forgiven = expected && clamp(1 - rise / expected, 0, GLARE_SHRINK) * Math.abs(expected);
    sum += Math.abs(rise - expected) - 0.7 * forgiven;
  }
  return sum / rises.length;
}

const smallestGap = ([dark, , light]: Levels) => Math.min(-dark, light);

const bestShades = (costs: number[][]) => costs.map((cost) => cost.indexOf(Math.min(...cost)));

/** Min-sum belief propagation. Returns, per cell, the cost of each shade given all the others. */
function infer(count: number, steps: Step[], marginSteps: MarginStep[], levels: Levels): number[][] {
  const worst = 2 * smallestGap(levels);
  const cost = (rises: number[], from: number, to: number) =>
    Math.min(error(rises, levels[to]! - levels[from]!), worst);
  const beliefs = new Float64Array(3 * count);
  for (const { cell, rises } of marginSteps) for (const s of SHADES) beliefs[3 * cell + s]! += cost(rises, s, MARGIN);
  const costs = Float64Array.from(
    steps.flatMap(({ rises }) => PAIRS.map((pair) => cost(rises, Math.floor(pair / 3), pair % 3))),
  );
  const ends = Int32Array.from(steps.flatMap(({ from, to }) => [from, to]));
  const messages = new Float64Array(3 * ends.length);
  for (let sweep = 0; sweep < 6; sweep++) {
    for (let end = 1; end < ends.length; end += 2) passMessage(end, ends, costs, messages, beliefs);
    for (let end = ends.length - 2; end >= 0; end -= 2) passMessage(end, ends, costs, messages, beliefs);
  }
  return range(count).map((cell) => SHADES.map((s) => beliefs[3 * cell + s]!));
}

const fresh = new Float64Array(3);

/** To one end of a step from its other. Each step has two `ends` and nine `costs`; each end has a message of three values. */
function passMessage(
  end: number,
  ends: Int32Array,
  costs: Float64Array,
  messages: Float64Array,
  beliefs: Float64Array,
): void {
  const source = end ^ 1;
  for (let s = 0; s < 3; s++) {
    let least = Infinity;
    for (let other = 0; other < 3; other++) {
      const pair = costs[9 * (end >> 1) + (end & 1 ? 3 * other + s : 3 * s + other)]!;
      least = Math.min(least, beliefs[3 * ends[source]! + other]! - messages[3 * source + other]! + pair);
    }
    fresh[s] = least;
  }
  const least = Math.min(fresh[0]!, fresh[1]!, fresh[2]!);
  for (let s = 0; s < 3; s++) {
    beliefs[3 * ends[end]! + s]! += fresh[s]! - least - messages[3 * end + s]!;
    messages[3 * end + s] = fresh[s]! - least;
  }
}

/** Moves each level by the median error of the steps that reach it, but keeps the shades apart and in order. */
function refitLevels(levels: Levels, shades: number[], steps: Step[], marginSteps: MarginStep[]): Levels {
  const observed = [
    ...steps.map(({ from, to, rises }) => ({ from: shades[from]!, to: shades[to]!, rise: median(rises) })),
    ...marginSteps.map(({ cell, rises }) => ({ from: shades[cell]!, to: MARGIN, rise: median(rises) })),
  ];
  const refitted: Levels = [...levels];
  for (const shade of [MARGIN, 2, 0]) {
    const estimates = observed.flatMap(({ from, to, rise }) => {
      if (from === to) return [];
      return to === shade ? refitted[from]! + rise : from === shade ? refitted[to]! - rise : [];
    });
    if (estimates.length === 0) continue;
    refitted[shade] = levels[shade]! * clamp(median(estimates) / levels[shade]!, 0.6, 1.6);
  }
  return refitted;
}
