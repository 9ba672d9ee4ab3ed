import { clamp } from '../../../contracts/geometry.ts';
import type { Box, Cells } from '../grid/cells.ts';
import { hasBlackMargin } from '../grid/theme.ts';
import { mean, median, range } from '../statistics.ts';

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
  const forgiven = (rise: number) => clamp(1 - rise / expected, 0, GLARE_SHRINK) * Math.abs(expected);
  return mean(rises.map((rise) => Math.abs(rise - expected) - (expected === 0 ? 0 : 0.7 * forgiven(rise))));
}

const smallestGap = ([dark, , light]: Levels) => Math.min(-dark, light);

const bestShades = (costs: number[][]) => costs.map((cost) => cost.indexOf(Math.min(...cost)));

/** Min-sum belief propagation. Returns, per cell, the cost of each shade given all the others. */
function infer(count: number, steps: Step[], marginSteps: MarginStep[], levels: Levels): number[][] {
  const worst = 2 * smallestGap(levels);
  const cost = (rises: number[], from: number, to: number) =>
    Math.min(error(rises, levels[to]! - levels[from]!), worst);
  const beliefs = range(count).map(() => [0, 0, 0]);
  for (const { cell, rises } of marginSteps) for (const s of SHADES) beliefs[cell]![s]! += cost(rises, s, MARGIN);

  const links = steps.map(({ from, to, rises }) => ({
    ends: [beliefs[from]!, beliefs[to]!],
    costs: SHADES.flatMap((a) => SHADES.map((b) => cost(rises, a, b))),
    messages: [
      [0, 0, 0],
      [0, 0, 0],
    ],
  }));
  const fresh = [0, 0, 0];
  for (let sweep = 0; sweep < 12; sweep++) {
    const target = sweep % 2 === 0 ? 1 : 0;
    for (const { ends, costs, messages } of target === 1 ? links : links.toReversed()) {
      const [source, returned, sent] = [ends[1 - target]!, messages[1 - target]!, messages[target]!];
      for (const s of SHADES) {
        fresh[s] = Infinity;
        for (const other of SHADES) {
          const pair = costs[target === 1 ? other * 3 + s : s * 3 + other]!;
          fresh[s] = Math.min(fresh[s], source[other]! - returned[other]! + pair);
        }
      }
      const least = Math.min(...fresh);
      for (const s of SHADES) {
        ends[target]![s]! += fresh[s]! - least - sent[s]!;
        sent[s] = fresh[s]! - least;
      }
    }
  }
  return beliefs;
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
