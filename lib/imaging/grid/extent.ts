// Where a grid ends is told by what lies beyond each edge, since stones, a hand or a neighbour can mislead the finder.
import { clamp, type Point } from '../../../contracts/messages/geometry.ts';
import { MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { mean, median, range } from '../../geometry/statistics.ts';
import type { Box } from './grid.ts';
import { bendOf, cornersOf, type Lattice, partOf, pitchOf } from './lattice.ts';
import type { Photo } from './photo.ts';
import { Survey } from './survey.ts';

/** So that no one cell outvotes its row. */
const MOST_SAY = 4;
/** The mean say that the cells along an edge need, within it and beyond it. */
const PROOF = 0.7;
/** Of the usual line's say. */
const WEAK = 0.45;
/** In cells, from a lens or a page. */
const USUAL_BEND = 0.3;
const MOST_ROUNDS = 10;
/** In cells. Places are read well enough when the lattice is no further off than this. */
export const TOLERATED_SLIP = 0.16;
/** In cells. A frame may clip a corner this much, and nothing is lost. */
const CLIPPED = 0.3;

export interface Extent {
  survey: Survey;
  /** `open` if the grid may go on past an edge, or stop short of it. */
  edges: 'proved' | 'cut-off' | 'open';
}

/** Moves a lattice's edges until all within them is the grid, and nothing beyond. Undefined if it is no grid at all. */
export function findExtent(photo: Photo, guess: Lattice): Extent | undefined {
  const first = settle(photo, guess);
  const firm = first && withoutWeakLines(first.survey);
  // Print or a neighbour beside a grid can pass for more of it once the lattice has been bent to fit them.
  const second = firm && settle(photo, firm);
  return second?.edges === 'proved' && proofOf(second.survey) > proofOf(first!.survey) ? second : first;
}

function settle(photo: Photo, guess: Lattice): Extent | undefined {
  const tried = new Set<string>();
  let lattice = guess;
  for (let round = 1; Math.max(lattice.width, lattice.height) <= MAX_GRID_SIDE; round++) {
    const survey = new Survey(photo, lattice);
    const box = likeliestBox(survey);
    if (Math.min(box.right - box.left, box.bottom - box.top) < 2) return undefined;
    const { lattice: adjusted, slip } = survey.adjusted;
    lattice = partOf(adjusted.toPicture, box);

    const hasMoved =
      box.left !== 0 || box.top !== 0 || lattice.width !== adjusted.width || lattice.height !== adjusted.height;
    const state = JSON.stringify([box, adjusted.width, adjusted.height]);
    const hasShrunk = box.left > 0 || box.top > 0 || box.right < adjusted.width || box.bottom < adjusted.height;
    const isLast = tried.has(state) || round === MOST_ROUNDS || (round > 1 && !hasShrunk && isCutOff(photo, lattice));
    if (isLast || (!hasMoved && slip < TOLERATED_SLIP)) {
      if (isCutOff(photo, lattice)) return { survey, edges: 'cut-off' };
      return { survey, edges: !hasMoved && proofOf(survey) > PROOF ? 'proved' : 'open' };
    }
    tried.add(state);
  }
  return undefined;
}

/** Whether the lattice lies on its nodes, is nearly flat, and every one of its cells is clearly the grid's. */
export function isSnug({ survey }: Extent): boolean {
  const { width, height } = survey.lattice;
  const says = range(width * height).map((cell) =>
    survey.insideAt([(cell % width) + 0.5, Math.floor(cell / width) + 0.5]),
  );
  return (
    survey.adjusted.slip < TOLERATED_SLIP && Math.min(...says) > MOST_SAY / 2 && bendOf(survey.lattice) < USUAL_BEND
  );
}

const isCutOff = (photo: Photo, lattice: Lattice) =>
  cornersOf(lattice).some((corner) => !photo.holds(corner, CLIPPED * pitchOf(lattice)));

/** The mean say of the cells of one column (axis 0) or row, between those of a box. */
function sayOf(survey: Survey, box: Box, axis: 0 | 1, line: number, most = MOST_SAY): number {
  const along = axis === 0 ? range(box.bottom - box.top, box.top) : range(box.right - box.left, box.left);
  const cells = along.map((other): Point => (axis === 0 ? [line + 0.5, other + 0.5] : [other + 0.5, line + 0.5]));
  return mean(cells.map((cell) => clamp(survey.insideAt(cell), -most, most)));
}

/** The survey sees one cell beyond each edge, so the box grows by that much at most. */
function likeliestBox(survey: Survey): Box {
  const { width, height } = survey.lattice;
  const spanOf = (box: Box, axis: 0 | 1, lines: number) =>
    bestRun(range(lines + 2, -1).map((line) => sayOf(survey, box, axis, line))).map((end) => end - 1) as Point;
  let box: Box = { left: 0, top: 0, right: width, bottom: height };
  for (let round = 0; round < 2; round++) {
    const [left, right] = spanOf(box, 0, width);
    const [top, bottom] = spanOf({ ...box, left, right }, 1, height);
    box = { left, top, right, bottom };
  }
  return box;
}

/** The start and the end of the run with the greatest sum, which crosses no gap. It is at least one long. */
function bestRun(says: number[]): Point {
  let best = { sum: -Infinity, start: 0, end: 1 };
  let [sum, start] = [0, 0];
  says.forEach((say, at) => {
    if (sum <= 0) [sum, start] = [0, at];
    sum = say < -PROOF ? say : sum + say;
    if (sum > best.sum) best = { sum, start, end: at + 1 };
  });
  return [best.start, best.end];
}

const wholeOf = ({ lattice }: Survey): Box => ({ left: 0, top: 0, right: lattice.width, bottom: lattice.height });

/** The least say for any edge being where it is. */
function proofOf(survey: Survey): number {
  const says = [survey.lattice.width, survey.lattice.height].flatMap((lines, axis) => {
    const say = (line: number) => sayOf(survey, wholeOf(survey), axis as 0 | 1, line);
    return [say(0), say(lines - 1), -say(-1), -say(lines)];
  });
  return Math.min(...says);
}

/** Undefined if the outermost rows and columns belong to the grid about as clearly as the others. */
function withoutWeakLines(survey: Survey): Lattice | undefined {
  const { width, height, toPicture } = survey.adjusted.lattice;
  const [[left, right], [top, bottom]] = [width, height].map((lines, axis) => {
    const says = range(lines).map((line) => sayOf(survey, wholeOf(survey), axis as 0 | 1, line, Infinity));
    const least = WEAK * median(says);
    return [says.findIndex((say) => say >= least), says.findLastIndex((say) => say >= least) + 1];
  }) as [Point, Point];
  const firm = partOf(toPicture, { left, top, right, bottom });
  return left >= 0 && top >= 0 && Math.min(firm.width, firm.height) >= 2 && firm.width * firm.height < width * height
    ? firm
    : undefined;
}
