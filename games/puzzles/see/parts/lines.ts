import { distance, type Point } from '../../../../contracts/messages/geometry.ts';
import { mean, median, quantile, range } from '../../../../lib/geometry/statistics.ts';
import { type Edge, edgesOf } from '../../rules/edges.ts';
import { type Cells, type Colour, perGrid } from '../grid/cells.ts';
import { profilesAcross, STEPS_PER_CELL } from '../grid/ridges.ts';
import { fillsOf } from './fills.ts';

export interface Line extends Edge {
  /** The breadth, in cells, of a black line with as much ink. Blur hardly changes it. */
  weight: number;
}

const REACH = 9;
const HALF_LINE = 4;
/** The middle of an edge is clear of the dots at its ends. */
const LENGTH = 0.36;
const LEAST_WEIGHT = 5e-4;
/** Among light cells at night, lines can be fainter than the grain of the black margin. */
const NIGHT_GRAIN = 0.012;

/** This far outside the border, a line is clear of the border's own blur and of dots on its corners. */
const STUB = 0.24;

/** `paperAfter` is the ground below or right of the line, where print may hide it close by. */
export function weightAt(cells: Cells, middle: Point, length = LENGTH, paperAfter = 0): number {
  const profile = profilesAcross(cells, middle, REACH, length);
  const flank = (from: number) => quantile(profile.subarray(from, from + REACH - 2), 0.75);
  const ground = Math.min(flank(0), Math.max(flank(REACH + 3), paperAfter));
  let ink = 0;
  for (let at = REACH - HALF_LINE; at <= REACH + HALF_LINE; at++) ink += Math.max(0, ground - profile[at]!);
  return LEAST_WEIGHT + ink / (ground + 20) / STEPS_PER_CELL;
}

/** In the order of `edgesOf`. */
export const linesOf = perGrid((cells): Line[] =>
  edgesOf(cells).map((edge) => Object.assign(edge, { weight: weightAt(cells, edge.middle) })),
);

export const innerLinesOf = (cells: Cells): Line[] => linesOf(cells).filter((line) => line.cells.length === 2);
export const borderOf = (cells: Cells): Line[] => linesOf(cells).filter((line) => line.cells.length === 1);
export const weightOf = (lines: Line[], share = 0.5): number =>
  quantile(
    lines.map(({ weight }) => weight),
    share,
  );

/** Those that no black cell swallows. */
export function linesOnPaper(cells: Cells): Line[] {
  const fills = fillsOf(cells);
  return innerLinesOf(cells).filter((line) => line.cells.every((cell) => fills[cell]!.darkness < 0));
}

/** How many times heavier the border is than the thin lines inside it. */
export const borderRatio = (cells: Cells): number => weightOf(borderOf(cells)) / weightOf(linesOnPaper(cells), 0.2);

/** For each line, the evidence that it is a thick one, in a grid that has both kinds. */
export function thicknessOf(lines: Line[]): number[] {
  const logs = lines.map(({ weight }) => Math.log(weight));
  let [thin, thick] = [quantile(logs, 0.1), quantile(logs, 0.9)];
  const isThick = (log: number) => log > (thin + thick) / 2;
  for (let round = 0; round < 3; round++) {
    [thin, thick] = [median(logs.filter((log) => !isThick(log))), median(logs.filter(isThick))];
  }
  // Glare and focus fade neighbouring lines alike.
  const fades = logs.map((log) => log - (isThick(log) ? thick : thin));
  return lines.map(({ middle }, at) => {
    const fade = median(fades.filter((_, other) => distance(middle, lines[other]!.middle) < 1.6));
    return (24 * (logs[at]! - fade - (thin + thick) / 2)) / Math.max(thick - thin, 0.7) || 0;
  });
}

/** How a line changes each channel of its ground, summed across it. */
export function colourOfLine(cells: Cells, middle: Point): Colour {
  return (['red', 'green', 'blue'] as const).map((channel) => {
    const profile = profilesAcross(cells, middle, REACH + 2, LENGTH, 1, channel);
    const ground = Math[cells.isNight ? 'min' : 'max'](mean(profile.subarray(0, 3)), mean(profile.subarray(-3)));
    return (mean(profile.subarray(3, -3)) - ground) / (cells.isNight ? 255 : ground + 20);
  }) as Colour;
}

/** Whether lines are missing where a dialog or a finger lies on the grid. */
export function isCovered(cells: Cells): boolean {
  const lines = linesOnPaper(cells);
  const faint = 0.25 * weightOf(lines, 0.5);
  const missing = cells.map(() => 0);
  for (const line of lines) if (line.weight < faint) for (const cell of line.cells) missing[cell]!++;
  return missing.filter((sides) => sides === 4).length >= 2 + cells.count / 60;
}

/** Whether a margin is in view on every side, and no lines run on into it. */
export const standsAlone = perGrid((cells): boolean => {
  const { width, height } = cells;
  const usual = Math.max(weightOf(linesOnPaper(cells), 0.4), cells.isNight ? NIGHT_GRAIN : 0);
  const sides = [
    ...[-STUB, height + STUB].map((y) => range(width - 1, 1).map((x): Point => [x, y])),
    ...[-STUB, width + STUB].map((x) => range(height - 1, 1).map((y): Point => [x, y])),
  ];
  return sides.every((stubs) => {
    if (!cells.isCroppedTight && !stubs.every((stub) => cells.isInPicture(stub))) return false;
    const inView = stubs.filter((stub) => cells.isInPicture(stub));
    return inView.filter((stub) => weightAt(cells, stub, 0.12) > 0.6 * usual).length <= 0.45 * stubs.length;
  });
});
